package dev.onrep.internal.client;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.FieldEncoder;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    static final class Reader {
        private final Encoder out;
        private final List<Long> remainders = new ArrayList<>();
        private final FieldEncoder fields;

        Reader(References references, Limits limits) {
            out = new Encoder(references, limits.nesting(), limits.stateBytes());
            out.tellRemainders(remainders::add);
            fields = new FieldEncoder(out, remainders::clear);
        }

        /** A value that cannot be encoded is left out, and so is left as it is. */
        HiddenValues read(Replica replica, NetObject actor) {
            Map<Integer, Value> values = new HashMap<>();
            fields.encode(
                    replica.layout,
                    actor,
                    field -> !replica.isVisible(replica.layout.field(field)),
                    field -> values.put(field, new Value(out.toBits(), List.copyOf(remainders))));
            return new HiddenValues(values);
        }
    }
}
