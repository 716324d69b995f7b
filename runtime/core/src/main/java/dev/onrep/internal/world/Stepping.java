package dev.onrep.internal.world;

import dev.onrep.internal.protocol.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One actor's part in the fixed steps: whether clients resimulate it, and the inputs that they need for that. */
public final class Stepping {
    /** Whether the {@link Stepper} has the actor in its order. */
    boolean listed;

    /** The server's setting, or null if the game has never made one. */
    @Nullable
    Boolean setting;

    /** A client's own setting, which comes before the server's. */
    @Nullable
    Boolean choice;

    /** On the authority, the inputs of the actor's last step, if it is resimulated. */
    List<Input> inputs = List.of();

    /** Whether a client runs this replica's steps ahead. */
    private boolean ahead;

    public boolean isResimulated() {
        return choice != null ? choice : setting != null && setting;
    }

    public boolean hasSetting() {
        return setting != null;
    }

    public List<Input> inputs() {
        return inputs;
    }

    public boolean isAhead() {
        return ahead;
    }

    public void setAhead(boolean on) {
        ahead = on;
    }
}
