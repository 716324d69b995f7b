package dev.onrep.internal.client;

import dev.onrep.internal.state.FrameRecord;
import dev.onrep.internal.state.Letter;
import dev.onrep.internal.state.Letter.Call;
import dev.onrep.internal.state.Message;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** All that has arrived for one server tick: decoded, with new actors created, but not yet shown to the game. */
final class TickNews {
    /** More than an actor can have, since those that end in a tick are listed beside those that it adds. */
    private static final int MOST_LISTED = 1024;

    /** A serial of 0 marks a reliable call. */
    record IncomingCall(long serial, Letter letter) {}

    record Removal(long id, boolean destroyed) {}

    /** Actors, which stand for their components too. */
    final Set<Replica> changed = new LinkedHashSet<>();

    final List<Replica> opened = new ArrayList<>();
    final List<IncomingCall> calls = new ArrayList<>();
    final List<Removal> removals = new ArrayList<>();
    /** The predicted spawns that the server has not made. */
    final List<Proxy> refuted = new ArrayList<>(0);

    boolean placedSynced;
    int backgroundMarks;

    private final List<Replica> ending = new ArrayList<>(0);
    private final long tick;
    private final Replicas replicas;

    TickNews(long tick, Replicas replicas) {
        this.tick = tick;
        this.replicas = replicas;
    }

    void readFrame(BitReader in, KnownClasses classes) {
        for (FrameRecord kind; (kind = FrameRecord.read(in)) != FrameRecord.END; ) {
            switch (kind) {
                case OPEN -> readOpen(in, classes);
                case UPDATE -> readState(in, held(in.readVar()), classes);
                case PART -> replicas.parts.read(in);
                case CALL -> calls.add(new IncomingCall(0, Call.read(in)));
                case UNRELIABLE_CALL -> calls.add(new IncomingCall(in.readVar(), Call.read(in)));
                case LETTER -> calls.add(new IncomingCall(0, Letter.read(Message.read(in), in)));
                case SPAWNS -> refuted.addAll(replicas.predictedSpawns.settle(in, classes));
                case BACKGROUND_MARK -> backgroundMarks++;
                case CLOSE, DESTROY -> removals.add(new Removal(in.readVar(), kind == FrameRecord.DESTROY));
                default -> placedSynced = true;
            }
        }
    }

    /** Returns false if the packet names a channel that has closed since, which leaves the rest of it unreadable. */
    boolean readPayload(BitReader in) {
        while (in.readBoolean()) {
            calls.add(new IncomingCall(in.readVar(), Call.read(in)));
        }
        long channel = -1;
        for (int gap; (gap = in.readSmall()) != 0; ) {
            channel += gap;
            Replica replica = replicas.onChannel(channel);
            if (replica == null || replica.openedTick > tick) {
                return false;
            }
            if (!in.readBoolean()) {
                if (!in.readBoolean()) {
                    replica.header.readMask(in, replica.layout);
                }
                replica.header.readWidth(in, replica.layout);
            }
            readValues(in, replica, tick);
        }
        return true;
    }

    private void readOpen(BitReader in, KnownClasses classes) {
        Replica replica = replicas.open(in.readVar(), in.readVar(), classes.read(in), tick);
        opened.add(replica);
        readState(in, replica, classes);
    }

    /** A state may be older than its frame, and may have come in parts. */
    private void readState(BitReader frame, Replica replica, KnownClasses classes) {
        long age = frame.readVar();
        if (age < 0 || age >= tick) {
            throw new MalformedException("a state is older than the server");
        }
        BitReader in = frame.readBoolean() ? replicas.parts.take(replica.id) : frame;
        readComponents(frame, replica, classes, tick - age);
        replica.header.readMask(in, replica.layout);
        readValues(in, replica, tick - age);
    }

    /** Earlier packets go through another list of components, and so can no longer be read. */
    private void readComponents(BitReader in, Replica actor, KnownClasses classes, long stateTick) {
        int count = in.readSmall() - 1;
        if (count < 0) {
            return;
        } else if (count > MOST_LISTED) {
            throw new MalformedException("an actor has " + count + " components, over the limit of " + MOST_LISTED);
        }
        Set<Replica> gone = new LinkedHashSet<>(actor.added);
        actor.listed = new ArrayList<>();
        for (; count > 0; count--) {
            Replica component = replicas.component(actor, in.readVar(), classes.read(in));
            actor.listed.add(component);
            if (!gone.remove(component)) {
                opened.add(component);
            }
            if (in.readBoolean()) {
                ending.add(component);
            }
        }
        gone.addAll(ending);
        gone.forEach(component -> removals.add(new Removal(component.id, true)));
        actor.openedTick = Math.max(actor.openedTick, stateTick);
    }

    private void readValues(BitReader in, Replica replica, long stateTick) {
        boolean isNews = UpdateReader.read(in, replica, stateTick);
        for (int i = 0; i < replica.listed.size(); i++) {
            Replica component = replica.listed.get(i);
            if (in.readBoolean()) {
                component.header.readMask(in, component.layout);
                isNews |= UpdateReader.read(in, component, stateTick);
            }
        }
        if (!ending.isEmpty()) {
            replica.listed.removeAll(ending);
            ending.clear();
        }
        if (isNews) {
            changed.add(replica);
        }
    }

    private Replica held(long channel) {
        Replica replica = replicas.onChannel(channel);
        if (replica == null) {
            throw new MalformedException("a frame updates channel " + channel + ", which is not open");
        }
        return replica;
    }
}
