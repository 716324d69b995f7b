package dev.onrep.internal.client;

import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.UpdateHeader;
import dev.onrep.wire.MalformedException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actors that a client holds of the current level, by id and by channel. */
final class Replicas {
    final ReferenceIndex referenceIndex = new ReferenceIndex();

    final Parts parts = new Parts();
    private final Map<ClassLayout, UpdateHeader> headers = new HashMap<>();
    private final LongMap<Replica> byId = new LongMap<>();
    private final LongMap<Replica> byChannel = new LongMap<>();
    private final ClientHost host;

    Replicas(ClientHost host) {
        this.host = host;
    }

    @Nullable
    Replica withId(long id) {
        return byId.get(id);
    }

    @Nullable
    Replica onChannel(long channel) {
        return byChannel.get(channel);
    }

    Replica open(long channel, long id, ClassLayout layout, long tick) {
        Replica replica = byId.get(id);
        boolean taken = onChannel(channel) != null || (replica != null && replica.channel != Replica.NO_CHANNEL);
        if (taken || channel < 0 || channel > Integer.MAX_VALUE || id <= 0) {
            throw new MalformedException("actor " + id + " cannot open on channel " + channel);
        }
        if (replica == null) {
            replica = new Replica(
                    id, layout, headers.computeIfAbsent(layout, key -> new UpdateHeader()), host.obtain(id, layout));
            byId.put(id, replica);
        }
        if (replica.layout != layout || (replica.proxy != null && replica.proxy.layout() != layout)) {
            throw new MalformedException(
                    "actor " + id + " is no " + layout.actorClass().getName());
        }

        replica.channel = (int) channel;
        replica.openedTick = tick;
        replica.mayHaveOtherVisibility = true;
        replica.moved = true;
        byChannel.put(channel, replica);
        return replica;
    }

    void closeChannel(Replica replica) {
        if (replica.channel != Replica.NO_CHANNEL) {
            byChannel.remove(replica.channel);
            replica.channel = Replica.NO_CHANNEL;
            replica.moved = true;
            replica.rewind();
            replica.wasVisible.clear();
        }
    }

    void remove(Replica replica) {
        closeChannel(replica);
        byId.remove(replica.id);
        referenceIndex.forget(replica);
    }
}
