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

    private final NetWorld world;
    private String protocol = "";
    private double lastMillis = Double.NaN;
    private int frame;
    private boolean cameBack;
    private float predicted;
    private int corrections;
    private boolean echoed;

    private Page(String[] invites) {
        world = NetWorld.builder()
                .level(Hero.LEVEL)
                .onError(error -> report("error " + error))
                .reconnectWith(() -> dial(invites))
                .connect(dial(invites));
    }

    private BrowserClient dial(String[] invites) {
        BrowserClient client =
                invites.length == 1 ? BrowserClient.to(invites[0]) : BrowserClient.to(invites[0], invites[1]);
        return client.onConnected(name -> protocol = name);
    }

    public static void main(String[] arguments) {
        try {
            Window.requestAnimationFrame(new Page(arguments)::tick);
        } catch (IllegalArgumentException e) {
            report("refused " + e.getMessage());
        } catch (RuntimeException | Error e) {
            report("error " + e + ", from " + e.getCause());
            throw e;
        }
    }

    @JSBody(params = "line", script = "navigator.sendBeacon('/report', line);")
    private static native void report(String line);

    private void tick(double millis) {
        world.tick(Double.isNaN(lastMillis) ? 0 : (float) Math.max(0, millis - lastMillis) / 1000);
        lastMillis = millis;
        if (world.getDisconnect().isPresent()) {
            report("ended " + world.getDisconnect().get().reason() + ": "
                    + world.getDisconnect().get().message());
            return;
        }
        List<Hero> heroes = world.getActors(Hero.class);
        boolean plays = !heroes.isEmpty() && !world.isReconnecting();
        cameBack |= world.isReconnecting();
        // The script stands still until the test has hidden the tab for so long that the connection has timed out.
        if (plays && (frame != 150 || cameBack)) {
            play(heroes.get(0), ++frame);
        }
        Window.requestAnimationFrame(this::tick);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The test misses the report.
    private void play(Hero hero, int now) {
        corrections += hero.speed() == predicted ? 0 : 1;
        if (now <= 60) {
            hero.serverRun(now / 7f);
        }
        predicted = hero.speed();
        if (now == 1 || now == 200) {
            report("by " + protocol);
            hero.serverBuy(new Hero.Item("\u00e9p\u00e9e \ud83d\udde1" + now, Hero.Mood.WILD, 2.5))
                    .thenAccept(coins -> report("bought " + coins));
        } else if (now == 140) {
            report("corrections " + corrections);
        } else if (now == 220) {
            // Both ways, these take datagrams of the greatest size.
            hero.serverEcho("0123456789".repeat(500)).thenAccept(text -> {
                echoed = true;
                report("echo " + text.length());
            });
        } else if (now >= 300 && echoed) {
            report("sees " + hero.describe());
            report("edits " + hero.edits + ", ghost "
                    + world.getActors(Actor.class).stream()
                            .anyMatch(actor -> actor.getClass().getName().endsWith("Ghost")));
            // These use the parts of formatting and of Character that the runtime relies on.
            String texts = requireNonNull(requireNonNull(world.getNetDriver()).getServerConnection())
                            .getStats() + " " + Faults.printable("a\u001bb");
            report("writes " + (texts.contains(" ms") && texts.endsWith(" a?b")));
            report("faults " + world.getFaults());
            world.close();
        }
    }
}
