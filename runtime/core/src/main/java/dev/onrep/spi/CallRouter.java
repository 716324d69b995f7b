package dev.onrep.spi;

import dev.onrep.wire.Encoder;
import java.util.function.Consumer;

/** Decides where a remote call runs, and sends it there. */
public interface CallRouter {
    /** Routes one call on an actor. {@code arguments} is used at most once, before this returns. */
    void route(NetObject actor, Rpc rpc, Consumer<Encoder> arguments);
}
