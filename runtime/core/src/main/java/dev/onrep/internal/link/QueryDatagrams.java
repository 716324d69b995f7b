package dev.onrep.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onrep.ServerQuery;
import dev.onrep.transport.Transport;
import dev.onrep.wire.MalformedException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query's question and its answer. The question is a hello, so a server of any other version refuses it in words. */
public final class QueryDatagrams {
    /** The longest status, in which each key and each value has two bytes for its length. */
    private static final int MOST_STATUS_BYTES = 1000;

    /** A question is padded to this length, which no answer reaches. */
    private static final int QUESTION_BYTES = Transport.MAX_CLIENT_DATAGRAM_BYTES;

    /** Follows the version in a question of any version. Neither a room's name nor a secret starts with it. */
    private static final byte QUESTION = 1;

    private static final byte ANSWER = 11;
    private static final int ANSWER_HEAD_BYTES = 2 + 2 * Integer.BYTES;

    /**
     * What a server reads of a question.
     *
     * @param number which of the asker's tries this is
     * @param bytes its length, which bounds the reply
     * @param otherVersion why it is refused, if it is of another wire version
     */
    public record Question(
            int number, String room, int bytes, @Nullable CloseCause otherVersion) {
        /** {@return the answer} The status is from {@link #encode}. */
        public byte[] answer(int players, int maxPlayers, byte[] status) {
            return ByteBuffer.allocate(ANSWER_HEAD_BYTES + status.length)
                    .put(ANSWER)
                    .put((byte) number)
                    .putInt(players)
                    .putInt(maxPlayers)
                    .put(status)
                    .array();
        }

        public byte[] refusal(CloseCause why) {
            return ControlDatagrams.goodbye(why, false, bytes);
        }
    }

    private QueryDatagrams() {}

    static byte[] question(int number, String room) {
        byte[] name = room.getBytes(UTF_8);
        return ByteBuffer.allocate(QUESTION_BYTES)
                .put(ControlDatagrams.hello("", null))
                .put(QUESTION)
                .put((byte) number)
                .put((byte) name.length)
                .put(name)
                .array();
    }

    public static boolean isQuestion(byte[] datagram, int length) {
        return length > ControlDatagrams.HEAD_BYTES
                && ControlDatagrams.isHello(datagram, length)
                && datagram[ControlDatagrams.HEAD_BYTES] == QUESTION;
    }

    /** {@return a question, or null if it gets no reply} One without its padding gets none, so that an answer is never larger than its question. */
    public static @Nullable Question questionOf(byte[] datagram, int length) {
        CloseCause otherVersion;
        try {
            otherVersion = ControlDatagrams.refusalOfVersion(datagram, length);
        } catch (MalformedException e) {
            return null;
        }
        if (otherVersion != null) {
            return new Question(0, "", length, otherVersion);
        } else if (length != QUESTION_BYTES) {
            return null;
        }
        int at = ControlDatagrams.HEAD_BYTES + 1;
        return new Question(
                datagram[at] & 0xff, new String(datagram, at + 2, datagram[at + 1] & 0xff, UTF_8), length, null);
    }

    /** {@return a status as it is sent} Throws {@link IllegalArgumentException} if it is too long or has a null. */
    public static byte[] encode(@Nullable Map<String, String> status) {
        if (status == null) {
            throw new IllegalArgumentException("The status is null.");
        }
        ByteBuffer out = ByteBuffer.allocate(MOST_STATUS_BYTES);
        for (Map.Entry<String, String> entry : status.entrySet()) {
            put(out, entry.getKey());
            put(out, entry.getValue());
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void put(ByteBuffer out, @Nullable String text) {
        if (text == null) {
            throw new IllegalArgumentException("The status has a null key or value.");
        }
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > out.remaining() - Short.BYTES) {
            throw new IllegalArgumentException("The status is over the limit of " + MOST_STATUS_BYTES
                    + " bytes, counting its UTF-8 and 4 for each entry.");
        }
        out.putShort((short) bytes.length).put(bytes);
    }

    /** Returns the number of the question that a datagram answers, or -1 if it is no answer. */
    static int numberAnsweredBy(byte[] datagram, int length) {
        return length >= 2 && datagram[0] == ANSWER ? datagram[1] & 0xff : -1;
    }

    static ServerQuery.Answer answerOf(byte[] datagram, int length, long roundTripNanos) {
        if (length < ANSWER_HEAD_BYTES || length > ANSWER_HEAD_BYTES + MOST_STATUS_BYTES) {
            throw new MalformedException("an answer has " + length + " bytes");
        }
        ByteBuffer in = ByteBuffer.wrap(datagram, 2, length - 2);
        int players = in.getInt();
        int maxPlayers = in.getInt();
        if (players < 0 || maxPlayers < 0) {
            throw new MalformedException("an answer counts fewer than no players");
        }
        Map<String, String> status = new LinkedHashMap<>();
        while (in.hasRemaining()) {
            status.put(text(in), text(in));
        }
        return new ServerQuery.Answer(status, players, maxPlayers, Duration.ofNanos(roundTripNanos));
    }

    private static String text(ByteBuffer in) {
        int length = in.remaining() < Short.BYTES ? -1 : in.getChar();
        if (length < 0 || length > in.remaining()) {
            throw new MalformedException("an answer ends inside its status");
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
