package dev.onrep.quic;

import dev.onrep.internal.peer.Origins;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.util.AsciiString;
import java.util.concurrent.TimeUnit;

/** The request that opens a connection's session. The session and the connection last as long as its stream. */
@SuppressWarnings("FutureReturnValueIgnored") // The connection's end is what gets reported.
final class WebTransportRequest extends Http3RequestStreamInboundHandler {
    private final WebTransportSession session;
    private final Origins origins;
    private boolean answered;

    WebTransportRequest(WebTransportSession session, Origins origins) {
        this.session = session;
        this.origins = origins;
    }

    @Override
    protected void channelRead(ChannelHandlerContext context, Http3HeadersFrame frame) {
        if (answered) {
            return;
        }
        answered = true;
        QuicStreamChannel stream = (QuicStreamChannel) context.channel();
        Http3Headers request = frame.headers();
        boolean isSession = stream.streamId() == 0
                && AsciiString.contentEquals("CONNECT", request.method())
                && String.valueOf(request.protocol()).matches("webtransport(-h3)?");
        boolean opens = isSession && origins.admit(request.get("origin"));
        Http3HeadersFrame answer = new DefaultHttp3HeadersFrame();
        answer.headers()
                .status(opens ? "200" : isSession ? "403" : "404")
                .add("sec-webtransport-http3-draft", "draft02");
        context.writeAndFlush(answer);
        if (opens) {
            session.open(stream);
        } else {
            context.executor().schedule(() -> stream.parent().close(), Limits.LINGER_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** Capsules come this way. Only the one that closes the session matters, and the stream's end follows it. */
    @Override
    protected void channelRead(ChannelHandlerContext context, Http3DataFrame frame) {
        frame.release();
    }

    @Override
    protected void channelInputClosed(ChannelHandlerContext context) {
        session.endByClient();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        session.endByClient();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        session.fail(cause);
    }
}
