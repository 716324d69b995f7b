package dev.onrep.internal.call;

import dev.onrep.internal.base.Features;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Letter;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.BitWriter;
import org.jspecify.annotations.Nullable;

/** Sends one connection's reliable letters as messages of their own: in the stream, or in the background. */
public record Postbox(Connection connection, @Nullable Meter meter, BackgroundPost background) {
    public Postbox(Connection connection, @Nullable Meter meter) {
        this(
                connection,
                meter,
                Features.find(BackgroundPost.Maker.class)
                        .map(maker -> maker.make(connection, meter))
                        .orElse(new BackgroundPost() {}));
    }

    public void send(Letter letter, ClassLayout layout, RemoteMethod method) {
        if (letter.isForBackground(method)) {
            background.send(letter, layout, method, false, () -> false);
        } else {
            int bits = sendInStream(letter);
            if (meter != null) {
                meter.stream().call(layout, method.index(), bits, true);
            }
        }
    }

    /** {@return the bits that it took} */
    public int sendInStream(Letter letter) {
        BitWriter out = letter.kind().begin();
        int start = out.length();
        letter.write(out);
        connection.link.sendReliably(out);
        connection.link.markCall();
        return out.length() - start;
    }
}
