package dev.onrep.internal.protocol;

import dev.onrep.codec.NetCodec;
import dev.onrep.codec.NetInput;
import dev.onrep.codec.NetOutput;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Codecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an actor's owner needs besides the fields, to replay predicted calls from exactly the server's state.
 *
 * @param calls how many reliable calls the server had received from that client, run or dropped, when it sampled the actor
 * @param remainders by field, the rounding error of each quantized number. Without these the client would start slightly off, and a
 *     correct prediction could round the other way.
 */
public record PredictionAck(long calls, Map<Integer, List<Long>> remainders) {

    public static final Codec<PredictionAck> CODEC = Codecs.custom(new Format(), "PredictionAck");

    static void writeRemainders(NetOutput out, Map<Integer, List<Long>> remainders) {
        out.writeLength(remainders.size());
        remainders.forEach((field, numbers) -> {
            out.writeLength(numbers.size());
            out.writeInt(field);
            numbers.forEach(out::writeLong);
        });
    }

    static Map<Integer, List<Long>> readRemainders(NetInput in) {
        Map<Integer, List<Long>> remainders = new TreeMap<>();
        for (int fields = in.readLength(); fields > 0; fields--) {
            int count = in.readLength();
            List<Long> numbers = new ArrayList<>();
            remainders.put(in.readInt(), numbers);
            while (numbers.size() < count) {
                numbers.add(in.readLong());
            }
        }
        return remainders;
    }

    /** {@return the value that {@link #CODEC} has encoded, which a peer may make null} */
    public static @Nullable PredictionAck of(Bits bits) {
        return OwnValues.read(CODEC, bits);
    }

    public Bits toBits() {
        return OwnValues.write(CODEC, this);
    }

    private static final class Format implements NetCodec<PredictionAck> {
        @Override
        public void write(NetOutput out, PredictionAck ack) {
            out.writeLong(ack.calls);
            writeRemainders(out, ack.remainders);
        }

        @Override
        public PredictionAck read(NetInput in) {
            return new PredictionAck(in.readLong(), readRemainders(in));
        }
    }
}
