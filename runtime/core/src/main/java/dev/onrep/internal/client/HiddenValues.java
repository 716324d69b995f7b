package dev.onrep.internal.client;

import dev.onrep.internal.link.Limits;
import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.Bits;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.References;
import dev.onrep.wire.WholeCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The unrounded values, at one moment, of the fields that the server does not keep up to date on this client. */
record HiddenValues(Map<Integer, Value> byField) {
    record Value(Bits bits, List<Long> remainders) {
        Decoder decoder(References references, Limits limits) {
            Decoder in = new Decoder(bits, references, limits.nesting(), false);
            in.addRemainders(remainders);
            return in;
        }
    }

    /** Takes them from live actors. One serves a whole world. */
    static final class Reader implements Capture {
        private final Encoder out;
        private final List<Long> remainders = new ArrayList<>();
        private Map<Integer, Value> values = Map.of();
        private IntPredicate hidden = field -> false;
        private int base;

        Reader(References references, Limits limits) {
            out = new Encoder(references, limits.nesting(), limits.stateBytes());
            out.tellRemainders(remainders::add);
        }

        HiddenValues read(Replica replica, NetObject actor) {
            values = new HashMap<>();
            hidden = field -> !replica.isVisible(replica.layout.field(field));
            base = 0;
            for (ReplicationTable<NetObject> table : replica.layout.tables()) {
                table.capture(actor, this);
                base += table.properties().size();
            }
            return new HiddenValues(values);
        }

        @Override
        public void put(int property, BooleanCodec codec, boolean value) {
            keep(base + property, () -> codec.write(out, value));
        }

        @Override
        public void put(int property, WholeCodec codec, long value) {
            keep(base + property, () -> codec.write(out, value));
        }

        @Override
        public void put(int property, RealCodec codec, double value) {
            keep(base + property, () -> codec.write(out, value));
        }

        @Override
        public <T> void put(int property, Codec<T> codec, @Nullable T value) {
            keep(base + property, () -> codec.write(out, value));
        }

        /** A value that cannot be encoded is left out, and so is left as it is. */
        private void keep(int field, Runnable write) {
            if (hidden.test(field)) {
                out.reset();
                remainders.clear();
                try {
                    write.run();
                } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                    return;
                }
                values.put(field, new Value(out.toBits(), List.copyOf(remainders)));
            }
        }
    }
}
