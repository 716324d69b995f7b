package dev.onrep.internal.state;

import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.WholeCodec;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Encodes some of an actor's live fields, one at a time, into its caller's encoder. */
public final class FieldEncoder implements Capture {
    private final Encoder out;
    private final Runnable prepare;
    private IntPredicate wanted = field -> false;
    private IntConsumer written = field -> {};
    private int base;

    /** {@code prepare} runs before each field, once the encoder has been reset. */
    public FieldEncoder(Encoder out, Runnable prepare) {
        this.out = out;
        this.prepare = prepare;
    }

    /** Names each wanted field while the encoder holds it. One that cannot be encoded is left out, for a comparison to report. */
    public void encode(ClassLayout layout, NetObject actor, IntPredicate wanted, IntConsumer written) {
        this.wanted = wanted;
        this.written = written;
        base = 0;
        for (ReplicationTable<NetObject> table : layout.tables()) {
            table.capture(actor, this);
            base += table.properties().size();
        }
    }

    @Override
    public void put(int property, BooleanCodec codec, boolean value) {
        offer(base + property, () -> codec.write(out, value));
    }

    @Override
    public void put(int property, WholeCodec codec, long value) {
        offer(base + property, () -> codec.write(out, value));
    }

    @Override
    public void put(int property, RealCodec codec, double value) {
        offer(base + property, () -> codec.write(out, value));
    }

    @Override
    public <T> void put(int property, Codec<T> codec, @Nullable T value) {
        offer(base + property, () -> codec.write(out, value));
    }

    private void offer(int field, Runnable write) {
        if (!wanted.test(field)) {
            return;
        }
        out.reset();
        prepare.run();
        try {
            write.run();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            return;
        }
        written.accept(field);
    }
}
