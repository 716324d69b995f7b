package dev.onrep.internal.client;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.Answer;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.References;
import dev.onrep.wire.ScalarCodec;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes received values into a live actor. Comparing before shows the client's own writes; comparing after, the callbacks. */
final class Assigner implements References {
    private final References world;
    private final Watchers watchers;
    private final ChangeDetector detector;
    private final Limits limits;
    private final Faults faults;
    private final Set<Long> named = new HashSet<>();

    Assigner(References world, Watchers watchers, Limits limits, Faults faults) {
        this.world = world;
        this.watchers = watchers;
        this.limits = limits;
        this.faults = faults;
        detector = new ChangeDetector(world, limits);
    }

    void noteOwnWrites(Replica replica, NetObject actor) {
        detector.compare(actor, replica.live, true, new OwnWrites(replica));
    }

    /** Also takes back all that was predicted, and forgets the calls that the server has answered. */
    void assign(Replica replica, NetObject actor) {
        noteOwnWrites(replica, actor);
        Answer answer = answerFor(replica);
        replica.rewind();
        replica.pending.removeIf(call -> call.number <= answer.calls() || !replica.isAnswered());
        BitSet stale = replica.stale;
        for (int i = stale.nextSetBit(0); i >= 0; i = stale.nextSetBit(i + 1)) {
            Field field = replica.layout.field(i);
            if (BuiltIn.isHeldByActor(i) && (replica.mentioned.get(i) || replica.isVisible(field))) {
                stale.clear(i);
                assign(replica, actor, field, answer);
            }
        }
        replica.mentioned.clear();
        for (int i = 0; i < replica.layout.fieldCount(); i++) {
            replica.wasVisible.set(i, replica.isVisible(replica.layout.field(i)));
        }
    }

    /** Finds what differs from the values that the game was last told of. */
    void collect(Replica replica, NetObject actor, PendingCallbacks callbacks) {
        detector.compare(actor, replica.live, true, callbacks);
    }

    void write(NetObject actor, Field field, Decoder value) {
        try {
            field.table().assign(actor, field.indexInTable(), value);
        } catch (RuntimeException | AssertionError | LinkageError e) {
            faults.reportError(field.label(), Faults.Kind.NOT_ENCODABLE, "cannot take the server's value", e);
        }
    }

    private Answer answerFor(Replica replica) {
        Bits bits = replica.received.encoded(BuiltIn.ANSWER);
        return bits == null || !replica.isAnswered()
                ? Answer.NONE
                : Objects.requireNonNullElse(
                        Answer.CODEC.read(new Decoder(bits, world, limits.nesting(), false)), Answer.NONE);
    }

    private void assign(Replica replica, NetObject actor, Field field, Answer answer) {
        named.clear();
        Decoder in = new Decoder(requireNonNull(replica.received.bitsOf(field)), this, limits.nesting(), false);
        in.addRemainders(answer.remainders().getOrDefault(field.index(), List.of()));
        write(actor, field, in);
        if (!(field.type() instanceof ScalarCodec)) {
            watchers.watch(replica, field.index(), named);
        }
    }

    @Override
    public long idOf(Object actor) {
        return world.idOf(actor);
    }

    @Override
    public @Nullable Object resolve(long id) {
        named.add(id);
        return world.resolve(id);
    }

    private final class OwnWrites implements ChangeDetector.Listener {
        private final Replica replica;

        OwnWrites(Replica replica) {
            this.replica = replica;
        }

        @Override
        public void changed(Field field, long previousPacked, @Nullable Bits previousEncoded) {
            written(field);
        }

        @Override
        public void failed(Field field, Throwable cause) {
            written(field);
        }

        private void written(Field field) {
            if (replica.wasVisible.get(field.index())) {
                faults.report(
                        field.label(),
                        Faults.Kind.CLIENT_WRITE,
                        "This client wrote to it, and the server's value is put back."
                                + " Write it only where hasAuthority(), and ask for changes with a @Server call.");
            }
            replica.stale.set(field.index());
        }
    }
}
