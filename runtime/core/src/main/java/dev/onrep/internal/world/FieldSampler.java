package dev.onrep.internal.world;

import dev.onrep.internal.motion.FieldSample;
import dev.onrep.internal.schema.Field;
import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.WholeCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a live field into a {@link FieldSample}, and one of those into a new value. One instance serves a whole world. */
final class FieldSampler implements Capture {
    private final WorldContext context;
    private final Encoder out;
    private final List<Long> remainders = new ArrayList<>();
    private int wanted;
    private double real;

    FieldSampler(WorldContext context) {
        this.context = context;
        out = new Encoder(context.actors, context.limits.nesting(), context.limits.stateBytes());
        out.tellRemainders(remainders::add);
    }

    FieldSample read(NetObject actor, Field field) {
        begin();
        wanted = field.indexInTable();
        field.table().capture(actor, this);
        if (field.type() instanceof RealCodec) {
            return FieldSample.of(real);
        }
        Bits bits = out.toBits();
        return FieldSample.of(field.type(), bits, decoder(bits));
    }

    /** The remainders keep an interpolated number from being rounded to its field's step. */
    @Nullable
    Object valueOf(Field field, FieldSample sample) {
        if (field.type() instanceof RealCodec codec) {
            return codec.isWide() ? (Object) sample.real() : (Object) (float) sample.real();
        }
        begin();
        sample.write(field.type(), decoder(sample.bits()), out);
        Decoder in = decoder(out.toBits());
        in.setRemainders(remainders);
        return field.type().readBoxed(in);
    }

    @Override
    public void put(int property, BooleanCodec codec, boolean value) {
        if (property == wanted) {
            codec.write(out, value);
        }
    }

    @Override
    public void put(int property, WholeCodec codec, long value) {
        if (property == wanted) {
            codec.write(out, value);
        }
    }

    @Override
    public void put(int property, RealCodec codec, double value) {
        real = property == wanted ? value : real;
    }

    @Override
    public <T> void put(int property, Codec<T> codec, @Nullable T value) {
        if (property == wanted) {
            codec.write(out, value);
        }
    }

    private void begin() {
        out.reset();
        remainders.clear();
    }

    private Decoder decoder(Bits bits) {
        return new Decoder(bits, context.actors, context.limits.nesting(), false);
    }
}
