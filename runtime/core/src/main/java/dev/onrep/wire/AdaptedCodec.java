package dev.onrep.wire;

import static java.util.Objects.requireNonNull;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A type that travels as another, its net type, in exactly that type's bits. */
final class AdaptedCodec<T, N> extends Codec<T> {
    /**
     * Holds the net value of a type whose adapter can fill an object but not make one. Diagnostics need it, because they read
     * a value anew to print it or to write it back.
     */
    private record Unmade(Object net) {}

    private final Codec<N> net;
    private final Function<T, N> toNet;
    private final @Nullable Function<N, T> fromNet;
    private final @Nullable BiConsumer<N, T> into;

    AdaptedCodec(
            Codec<N> net, Function<T, N> toNet, @Nullable Function<N, T> fromNet, @Nullable BiConsumer<N, T> into) {
        this.net = net;
        this.toNet = toNet;
        this.fromNet = fromNet;
        this.into = into;
    }

    @Override
    public boolean isImmutable() {
        return false;
    }

    @Override
    void writePresent(Encoder out, T value) {
        Consumer<Object> listener = out.objects;
        if (listener == null) {
            net.writePresent(out, toNet(value));
            return;
        }
        if (into != null) {
            listener.accept(value);
        }
        // An adapter may reuse its net value, so the listener must not take that for an object which two fields share.
        out.objects = null;
        net.writePresent(out, toNet(value));
        out.objects = listener;
    }

    @Override
    @Nullable
    T readPresent(Decoder in) {
        N value = net.readPresent(in);
        return value == null ? null : fromNet(value);
    }

    @Override
    void readPresentInto(Decoder in, T target) {
        requireNonNull(into).accept(requireNonNull(net.readPresent(in)), target);
    }

    @Override
    void skipPresent(BitReader in, int depth) {
        net.skipPresent(in, depth);
    }

    @Override
    public TypeShape shape() {
        return new TypeShape.Adapted(net);
    }

    @SuppressWarnings("unchecked")
    private N toNet(T value) {
        return value instanceof Unmade unmade
                ? (N) unmade.net()
                : requireNonNull(toNet.apply(value), "a @ToNet method returned null");
    }

    @SuppressWarnings("unchecked")
    private T fromNet(N value) {
        return fromNet == null
                ? (T) new Unmade(value)
                : requireNonNull(fromNet.apply(value), "a @FromNet method returned null");
    }

    /** An adapted type whose net type is a collection. It is a collection codec itself, so that its changes travel as edits. */
    final class OfCollection extends CollectionCodec<T> {
        private final CollectionCodec<N> entries;

        OfCollection(CollectionCodec<N> entries) {
            super(entries.keys(), entries.values(), entries);
            this.entries = entries;
        }

        @Override
        boolean canFill() {
            return into != null;
        }

        @Override
        public TypeShape shape() {
            return AdaptedCodec.this.shape();
        }

        @Override
        @SuppressWarnings("unchecked") // The value is one that this codec could write.
        public Object entriesOf(Object value) {
            return entries.entriesOf(toNet((T) value));
        }

        @Override
        void writeEntries(Encoder out, T value) {
            entries.writeEntries(out, toNet(value));
        }

        @Override
        T readEntries(Decoder in, int count) {
            return fromNet(entries.readEntries(in, count));
        }

        @Override
        void readPresentInto(Decoder in, T target) {
            AdaptedCodec.this.readPresentInto(in, target);
        }
    }
}
