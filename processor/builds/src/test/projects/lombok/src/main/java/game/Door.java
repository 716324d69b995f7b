package game;

import dev.onrep.Actor;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import library.Exhibit;
import lombok.AllArgsConstructor;
import lombok.Getter;
import lombok.NoArgsConstructor;
import lombok.Setter;

/** The arena's door, whose only constructor without arguments comes from Lombok. */
@NetClass
@NoArgsConstructor
@AllArgsConstructor
final class Door extends Actor implements Exhibit {
    @Replicated @Getter @Setter private int width;
    boolean hidden;

    Door(int width) {
        this(width, false);
    }

    @Override
    protected void beginPlay() {
        if (hasAuthority()) {
            setWidth(3);
        }
    }

    @Override
    protected boolean isNetRelevantFor(PlayerController viewer) {
        return !hidden;
    }

    @Override
    public String show() {
        return "door: width " + getWidth();
    }
}
