package dev.onrep.internal.background;

import dev.onrep.internal.call.BackgroundPost;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Letter;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Sends one connection's letters as parcels of its background, and opens those that come. */
public final class BackgroundLetters implements BackgroundPost {

    private final BackgroundStream stream;
    private final @Nullable Meter meter;
    private long marksUsed;

    public BackgroundLetters(Connection connection, @Nullable Meter meter) {
        stream = (BackgroundStream) connection.background;
        this.meter = meter;
    }

    @Override
    public void send(
            Letter letter, ClassLayout layout, RemoteMethod method, boolean marked, BooleanSupplier withdrawal) {
        BitWriter head = letter.kind().begin();
        letter.writeHead(head);
        stream.send(new Parcel(head, letter.body(), marked, withdrawal, meter, layout, method));
    }

    @Override
    public @Nullable Letter next(long marks) {
        for (BackgroundStream.Arrival arrival; (arrival = stream.next(marksUsed < marks)) != null; ) {
            marksUsed += arrival.isMarked() ? 1 : 0;
            if (arrival.bits() != null) {
                BitReader in = new BitReader();
                in.load(arrival.bits());
                return Letter.read(Message.read(in), in);
            }
        }
        return null;
    }

    @Override
    public void discard() {
        while (stream.next(true) != null) {}
    }
}
