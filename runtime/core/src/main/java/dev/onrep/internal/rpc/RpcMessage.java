package dev.onrep.internal.rpc;

import dev.onrep.internal.protocol.Message;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Downgrader;
import dev.onrep.wire.MalformedException;
import java.util.List;

/** What a remote call sends, in either direction. Each message states its length, so a peer that has lost the actor can skip it. */
public sealed interface RpcMessage {
    /** A call without a result. */
    record Call(long actorId, int method, Bits body) implements RpcMessage {
        public static Call read(BitReader in) {
            return new Call(in.readVar(), in.readSmall(), in.readSlice(in.readCount(1)));
        }

        @Override
        public Message kind() {
            return Message.CALL;
        }

        @Override
        public void writeHead(BitWriter out) {
            out.writeVar(actorId);
            out.writeSmall(method);
            out.writeVar(body.length());
        }
    }

    /** A call with a result. */
    record Request(long number, Call call) implements RpcMessage {
        @Override
        public Message kind() {
            return Message.REQUEST;
        }

        @Override
        public void writeHead(BitWriter out) {
            out.writeVar(number);
            call.writeHead(out);
        }

        @Override
        public Bits body() {
            return call.body();
        }
    }

    /** The result of a request, or why there is none. */
    record Response(long number, Outcome outcome, Bits body) implements RpcMessage {
        /** The order is part of the wire format. */
        public enum Outcome {
            RETURNED,
            THREW,
            INVALID,
            GONE,
            NOT_OWNER,
            OVER_RATE,
            CLOSING,
            CANCELLED
        }

        private static final List<Outcome> OUTCOMES = List.of(Outcome.values());

        /** {@return this response as an older protocol has it} */
        public Response downgrade(RemoteMethod method, Downgrader downgrader) {
            Codec<?> result = method.rpc().result();
            return result == null || outcome != Outcome.RETURNED
                    ? this
                    : new Response(number, outcome, downgrader.value(result, body));
        }

        public static Response failure(long number, Outcome outcome) {
            return new Response(number, outcome, Bits.EMPTY);
        }

        static Response read(BitReader in) {
            return new Response(
                    in.readVar(),
                    OUTCOMES.get(in.readVar(OUTCOMES.size() - 1, "a result's outcome")),
                    in.readSlice(in.readCount(1)));
        }

        @Override
        public Message kind() {
            return Message.RESPONSE;
        }

        @Override
        public void writeHead(BitWriter out) {
            out.writeVar(number);
            out.writeVar(OUTCOMES.indexOf(outcome));
            out.writeVar(body.length());
        }
    }

    /** {@return the message that follows its kind in the stream} */
    static RpcMessage read(Message kind, BitReader in) {
        return switch (kind) {
            case CALL -> Call.read(in);
            case REQUEST -> new Request(in.readVar(), Call.read(in));
            case RESPONSE -> Response.read(in);
            default -> throw new MalformedException(kind + " is no call and no result");
        };
    }

    Message kind();

    /** Writes all but the kind and the body. */
    void writeHead(BitWriter out);

    /** {@return the arguments, or the result} */
    Bits body();

    /** {@return the call in this message, which must not be a response} */
    default Call call() {
        return (Call) this;
    }

    default RpcMessage withBody(Bits body) {
        if (this instanceof Response response) {
            return new Response(response.number(), response.outcome(), body);
        }
        return withCall(new Call(call().actorId(), call().method(), body));
    }

    /** {@return this message with another call} It must not be a response. */
    default RpcMessage withCall(Call call) {
        return this instanceof Request request ? new Request(request.number(), call) : call;
    }

    default void write(BitWriter out) {
        writeHead(out);
        out.append(body());
    }

    /**
     * {@return whether this message for a method goes in the background stream} A failure always takes the main stream, so that it does not
     * wait.
     */
    default boolean isForBackground(RemoteMethod method) {
        return method.rpc().isBackground()
                && !(this instanceof Response response && response.outcome() != Response.Outcome.RETURNED);
    }

    /** {@return an upper bound on the bits that an unreliable call takes, with its flag and serial number} */
    default int mostBits() {
        return body().length() + 240;
    }
}
