package dev.onrep;

import dev.onrep.spi.NetObject;

/** An object that lives in a world. */
public abstract class Actor extends NetObject {
    protected Actor() {
        super((actor, rpc, arguments) -> {});
    }
}
