package dev.onrep.internal.world;

import dev.onrep.internal.state.Transform;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The seam of attachment: an actor's place in that tree. It exists from the first time that the actor has a parent or a child. */
public interface Attachment {
    interface Maker {
        Attachment make(ActorCore core);
    }

    @Nullable
    ActorCore parent();

    long parentId();

    Collection<ActorCore> children();

    /** The server has named the parent, or with 0 none. */
    void mirror(long id);

    void attachTo(ActorCore next);

    void detach();

    /** The actor has ended play. */
    void end();

    Transform inWorld();

    Transform relativeOf(Transform world);
}
