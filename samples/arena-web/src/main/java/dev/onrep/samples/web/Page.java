package dev.onrep.samples.web;

import dev.onrep.Disconnect;
import dev.onrep.NetWorld;
import dev.onrep.samples.arena.picture.Picture;
import dev.onrep.samples.arena.rules.Arenas;
import dev.onrep.samples.arena.rules.Controls;
import dev.onrep.teavm.BrowserClient;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.Event;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLElement;

/** The game in a web page. Each frame ticks the world and then draws it. */
public final class Page {
    private final HTMLCanvasElement element =
            (HTMLCanvasElement) Window.current().getDocument().getElementById("arena");
    private final WebCanvas canvas = new WebCanvas(element);
    private final Picture picture = new Picture();
    private final NetWorld world;
    private double lastMillis = Double.NaN;
    private String shownState = "";

    private String protocol = "";

    private Page(String invite, String fallback, String name) {
        world = Arenas.builder()
                .listener(picture.listener())
                .service(Controls.class, new Hands(element))
                .option("name", name)
                .reconnectWith(() -> dial(invite, fallback))
                .connect(dial(invite, fallback));
        Window.current().addEventListener("pagehide", (Event event) -> world.close());
    }

    private BrowserClient dial(String invite, String fallback) {
        BrowserClient client = invite.isEmpty() ? BrowserClient.to(fallback) : BrowserClient.to(invite, fallback);
        return client.onConnected(name -> protocol = name);
    }

    /** Takes the invites for WebTransport and WebSocket, and the player's name. The first may be empty. */
    public static void main(String[] arguments) {
        Window.requestAnimationFrame(new Page(arguments[0], arguments[1], arguments[2])::frame);
    }

    private void frame(double millis) {
        float seconds = Double.isNaN(lastMillis) ? 0 : (float) Math.max(0, millis - lastMillis) / 1000;
        lastMillis = millis;
        world.tick(seconds);
        Disconnect end = world.getDisconnect().orElse(null);
        if (end != null) {
            show("ended", end.message() + " Reload to join again.");
            return;
        }
        picture.draw(canvas, world, seconds);
        if (world.isReconnecting() || world.getLocalPlayerController() == null) {
            show("waiting", world.isReconnecting() ? "Reconnecting" : "Connecting");
        } else {
            show("playing", "Connected by " + protocol);
        }
        Window.requestAnimationFrame(this::frame);
    }

    private void show(String kind, String words) {
        if (!words.equals(shownState)) {
            shownState = words;
            System.out.println(words);
            HTMLElement state = Window.current().getDocument().getElementById("state");
            state.setClassName(kind);
            state.setTextContent(words);
        }
    }
}
