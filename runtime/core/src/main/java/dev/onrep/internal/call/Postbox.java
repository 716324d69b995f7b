package dev.onrep.internal.call;

import dev.onrep.internal.link.Background;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.profile.Meter;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Letter;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Sends one connection's reliable letters as messages of their own: in the stream, or in the background. */
public record Postbox(Connection connection, @Nullable Meter meter) {
    private record Parcel(
            BitWriter head,
            Bits body,
            boolean isMarked,
            BooleanSupplier withdrawal,
            @Nullable Meter meter,
            ClassLayout layout,
            RemoteMethod method)
            implements Background.Parcel {
        @Override
        public boolean withdraws() {
            return withdrawal.getAsBoolean();
        }

        @Override
        public void sent(int bits, boolean last) {
            if (meter != null) {
                meter.packets.callPart(layout, method.index(), bits, last);
            }
        }
    }

    public void send(Letter letter, ClassLayout layout, RemoteMethod method) {
        if (letter.isForBackground(method)) {
            sendInBackground(letter, layout, method, false, () -> false);
        } else {
            int bits = sendInStream(letter);
            if (meter != null) {
                meter.stream.call(layout, method.index(), bits);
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

    /** See {@link Background.Parcel} for the last two. */
    public void sendInBackground(
            Letter letter, ClassLayout layout, RemoteMethod method, boolean marked, BooleanSupplier withdrawal) {
        BitWriter head = letter.kind().begin();
        letter.writeHead(head);
        connection.background.send(new Parcel(head, letter.body(), marked, withdrawal, meter, layout, method));
    }

    /** {@return the letter in a message from the background} */
    public static Letter open(BitWriter message) {
        BitReader in = new BitReader();
        in.load(message);
        return Letter.read(Message.read(in), in);
    }
}
