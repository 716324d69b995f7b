package dev.onrep.internal.client;

import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.LongMap;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actors that a client holds of the current level, by id and by channel. */
final class Replicas {
    final Watchers watchers = new Watchers();

    private final LongMap<Replica> byId = new LongMap<>();
    private final List<@Nullable Replica> byChannel = new ArrayList<>();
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
        return channel >= 0 && channel < byChannel.size() ? byChannel.get((int) channel) : null;
    }

    Replica open(long channel, long id, ClassLayout layout, long tick) {
        Replica replica = byId.get(id);
        boolean taken = onChannel(channel) != null || (replica != null && replica.channel != Replica.NO_CHANNEL);
        if (taken || channel < 0 || channel > byChannel.size() || id <= 0) {
            throw new MalformedException("actor " + id + " cannot open on channel " + channel);
        }
        if (replica == null) {
            replica = new Replica(id, layout, host.obtain(id, layout));
            byId.put(id, replica);
        }
        if (replica.layout != layout || (replica.proxy != null && replica.proxy.layout() != layout)) {
            throw new MalformedException(
                    "actor " + id + " is no " + layout.actorClass().getName());
        }
        if (channel == byChannel.size()) {
            byChannel.add(replica);
        }
        replica.channel = (int) channel;
        replica.openedTick = tick;
        replica.moved = true;
        byChannel.set(replica.channel, replica);
        return replica;
    }

    void closeChannel(Replica replica) {
        if (replica.channel != Replica.NO_CHANNEL) {
            byChannel.set(replica.channel, null);
            replica.channel = Replica.NO_CHANNEL;
            replica.moved = true;
            replica.rewind();
            replica.wasVisible.clear();
        }
    }

    void remove(Replica replica) {
        closeChannel(replica);
        byId.remove(replica.id);
        watchers.forget(replica);
    }
}
