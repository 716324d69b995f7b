package dev.onrep.internal.protocol;

import dev.onrep.codec.NetCodec;
import dev.onrep.codec.NetInput;
import dev.onrep.codec.NetOutput;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Codecs;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client needs besides an actor's fields, to run its steps ahead. It is a built-in field, so the rules of visibility apply to it.
 *
 * @param on whether the server's actor is resimulated
 * @param inputs those of the actor's last step
 * @param remainders as in a {@link PredictionAck}, of the fields that every client sees
 */
public record Resimulation(boolean on, List<Input> inputs, Map<Integer, List<Long>> remainders) {
    public static final Codec<Resimulation> CODEC = Codecs.custom(new Format(), "Resimulation");

    /** {@return the value that {@link #CODEC} has encoded, which a peer may make null} */
    public static @Nullable Resimulation of(Bits bits) {
        return OwnValues.read(CODEC, bits);
    }

    public Bits toBits() {
        return OwnValues.write(CODEC, this);
    }

    private static final class Format implements NetCodec<Resimulation> {
        @Override
        public void write(NetOutput out, Resimulation state) {
            out.writeBoolean(state.on);
            out.writeBoolean(!state.inputs.isEmpty());
            if (!state.inputs.isEmpty()) {
                BitWriter inputs = new BitWriter();
                Input.writeAll(inputs, state.inputs);
                out.writeBytes(inputs.toBytes());
            }
            PredictionAck.writeRemainders(out, state.remainders);
        }

        @Override
        public Resimulation read(NetInput in) {
            boolean on = in.readBoolean();
            List<Input> inputs = List.of();
            if (in.readBoolean()) {
                byte[] bytes = in.readBytes();
                BitReader reader = new BitReader();
                reader.load(bytes, bytes.length);
                inputs = Input.readAll(reader);
            }
            return new Resimulation(on, inputs, PredictionAck.readRemainders(in));
        }
    }
}
