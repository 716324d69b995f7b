package dev.onrep.samples.web;

import dev.onrep.Vec3;
import dev.onrep.samples.arena.rules.Controls;
import dev.onrep.samples.arena.rules.Fighter;
import dev.onrep.samples.arena.rules.Intent;
import java.util.HashSet;
import java.util.Set;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.Event;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.events.MouseEvent;
import org.teavm.jso.dom.html.HTMLCanvasElement;

/** The page's keyboard and mouse. Keys go by their place, so WASD is the same cluster on every layout. */
final class Hands implements Controls {
    private static final String FIRE = "Space";
    private static final String DASH = "ShiftLeft";
    private static final String LASER = "KeyE";

    private final Set<String> held = new HashSet<>();

    /** A tap can be over before the next step asks. */
    private final Set<String> tapped = new HashSet<>();

    private float aim;

    Hands(HTMLCanvasElement canvas) {
        Window page = Window.current();
        page.addEventListener("keydown", (KeyboardEvent key) -> press(key.getCode()));
        page.addEventListener("keyup", (KeyboardEvent key) -> held.remove(key.getCode()));
        page.addEventListener("blur", (Event event) -> held.clear());
        page.addEventListener("mouseup", (MouseEvent mouse) -> held.remove(mouse.getButton() == 0 ? FIRE : DASH));
        canvas.addEventListener("mousedown", (MouseEvent mouse) -> press(mouse.getButton() == 0 ? FIRE : DASH));
        canvas.addEventListener("contextmenu", Event::preventDefault);
        canvas.addEventListener(
                "mousemove",
                (MouseEvent mouse) -> aim = Intent.angle(
                        new Vec3(canvas.getClientWidth() / 2f, -canvas.getClientHeight() / 2f, 0),
                        mouse.getOffsetX(),
                        -mouse.getOffsetY()));
    }

    private void press(String code) {
        held.add(code);
        tapped.add(code);
    }

    @Override
    public Intent next(Fighter own) {
        return new Intent(
                axis("KeyD", "ArrowRight") - axis("KeyA", "ArrowLeft"),
                axis("KeyW", "ArrowUp") - axis("KeyS", "ArrowDown"),
                aim,
                wants(FIRE),
                wants(DASH) || wants("ShiftRight"));
    }

    @Override
    public boolean wantsLaser() {
        return wants(LASER);
    }

    private boolean wants(String code) {
        return tapped.remove(code) || held.contains(code);
    }

    private int axis(String code, String other) {
        return held.contains(code) || held.contains(other) ? 1 : 0;
    }
}
