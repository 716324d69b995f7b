package dev.onrep.internal.server;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.Answer;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.References;
import dev.onrep.wire.WholeCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link Answer} in an actor's shadow true to the state beside it. One serves a whole world. */
final class Answers implements Capture {
    /** A field with more numbers is left rounded, so that one changed entry of a large collection stays cheap. */
    private static final int MOST_REMAINDERS = 16;

    private final Encoder out;
    private final List<Long> numbers = new ArrayList<>();
    private final Map<Integer, List<Long>> remainders = new TreeMap<>();
    private IntPredicate wanted = field -> false;
    private int base;

    Answers(References references, Limits limits) {
        out = new Encoder(references, limits.nesting(), Math.max(limits.stateBytes(), 1 << 20));
        out.tellRemainders(remainder -> {
            if (numbers.size() <= MOST_REMAINDERS) {
                numbers.add(remainder);
            }
        });
    }

    /** The actor has just been compared with its shadow. */
    void refresh(ServerActor actor) {
        RemoteClient owner = actor.owningClient;
        if (owner == null || !(actor.owesAnswer || actor.shadow.hasNews())) {
            return;
        }
        actor.owesAnswer = false;
        ClassLayout layout = actor.source.layout();
        wanted = field -> layout.isQuantized(field) && actor.shadow.isVisible(field, actor.audienceOf(owner));
        remainders.clear();
        base = 0;
        for (ReplicationTable<NetObject> table : layout.tables()) {
            table.capture(actor.object, this);
            base += table.properties().size();
        }
        out.reset();
        Answer.CODEC.write(out, new Answer(owner.reliableCallsTaken(), remainders));
        actor.shadow.setAnswer(out.toBits());
    }

    @Override
    public void put(int property, BooleanCodec codec, boolean value) {}

    @Override
    public void put(int property, WholeCodec codec, long value) {}

    @Override
    public void put(int property, RealCodec codec, double value) {
        collect(base + property, () -> codec.write(out, value));
    }

    @Override
    public <T> void put(int property, Codec<T> codec, @Nullable T value) {
        collect(base + property, () -> codec.write(out, value));
    }

    private void collect(int field, Runnable write) {
        if (!wanted.test(field)) {
            return;
        }
        numbers.clear();
        out.reset();
        out.allowUnsorted();
        try {
            write.run();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError reportedByTheComparison) {
            return;
        }
        // Sets and maps are read in another order than they are written in, and a clamped value is not to be told.
        if (!out.isUnsorted()
                && out.fault() == null
                && numbers.size() <= MOST_REMAINDERS
                && numbers.stream().anyMatch(remainder -> remainder != 0)) {
            remainders.put(field, List.copyOf(numbers));
        }
    }
}
