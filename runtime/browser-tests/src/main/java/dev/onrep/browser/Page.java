package dev.onrep.browser;

import static java.util.Objects.requireNonNull;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.internal.base.Faults;
import dev.onrep.teavm.BrowserClient;
import java.util.List;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Window;

/** Plays a short script, and tells the server that served the page what it sees. */
public final class Page {
    private static final int FRAME_MILLIS = 16;

    /** Longer than the server's time-out. A browser stops a hidden tab's frames in the same way. */
    private static final int PAUSE_MILLIS = 4000;

    private final NetWorld world;
    private int frame;
    private float predicted;
    private int corrections;

    private Page(String invite) {
        world = NetWorld.builder()
                .level(Hero.LEVEL)
                .onError(error -> report("error " + error))
                .reconnectWith(() -> BrowserClient.to(invite))
                .connect(BrowserClient.to(invite));
    }

    public static void main(String[] arguments) {
        try {
            new Page(arguments[0]).tick();
        } catch (RuntimeException | Error e) {
            report("error " + e + ", from " + e.getCause());
            throw e;
        }
    }

    @JSBody(params = "line", script = "navigator.sendBeacon('/report', line);")
    private static native void report(String line);

    private void tick() {
        world.tick(FRAME_MILLIS / 1000f);
        if (world.getDisconnect().isPresent()) {
            report("ended " + world.getDisconnect().get().reason());
            return;
        }
        List<Hero> heroes = world.getActors(Hero.class);
        boolean plays = !heroes.isEmpty() && !world.isReconnecting();
        if (plays) {
            play(heroes.get(0), ++frame);
        }
        Window.setTimeout(this::tick, plays && frame == 150 ? PAUSE_MILLIS : FRAME_MILLIS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The test misses the report.
    private void play(Hero hero, int now) {
        corrections += hero.speed() == predicted ? 0 : 1;
        if (now <= 60) {
            hero.serverRun(now / 7f);
        }
        predicted = hero.speed();
        if (now == 1 || now == 200) {
            hero.serverBuy(new Hero.Item("\u00e9p\u00e9e \ud83d\udde1" + now, Hero.Mood.WILD, 2.5))
                    .thenAccept(coins -> report("bought " + coins));
        } else if (now == 140) {
            report("corrections " + corrections);
        } else if (now == 300) {
            report("sees " + hero.describe());
            report("edits " + hero.edits + ", ghost "
                    + world.getActors(Actor.class).stream()
                            .anyMatch(actor -> actor.getClass().getName().endsWith("Ghost")));
            // These use the parts of regular expressions and of formatting that the runtime relies on.
            String texts = requireNonNull(requireNonNull(world.getNetDriver()).getServerConnection())
                            .getStats() + " " + Faults.printable("a\u001bb");
            report("writes " + (texts.contains(" ms") && texts.endsWith(" a?b")));
            world.close();
        }
    }
}
