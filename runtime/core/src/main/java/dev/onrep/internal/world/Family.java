package dev.onrep.internal.world;

import dev.onrep.spi.CallRouter;
import java.util.List;

/** The components of one actor. Those that are built with it have this for their router. */
public interface Family extends CallRouter {
    /** {@return those that have not ended play, in the order of adding} */
    List<? extends NetCore> all();

    NetCore coreOf(Object component);
}
