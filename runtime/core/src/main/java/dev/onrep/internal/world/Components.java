package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.spi.NetObject;
import java.util.ArrayList;
import java.util.List;

/** The components of one actor. */
final class Components {
    /** Those that have not ended play, in the order of adding. */
    final List<ComponentCore> all = new ArrayList<>(4);

    /** Those that were built with the actor, ended or not. */
    NetObject[] built = {};

    /** A bit for each of those that the server has destroyed. It replicates. */
    long destroyedBits;

    static Components of(NetObject actor) {
        return requireNonNull(ActorCore.of(actor).components);
    }
}
