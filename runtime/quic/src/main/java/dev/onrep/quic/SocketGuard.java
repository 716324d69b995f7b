package dev.onrep.quic;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.lang.System.Logger.Level;

/** Sits between a UDP socket and QUIC, and turns the socket's troubles into plain packet loss. */
final class SocketGuard extends ChannelDuplexHandler {
    private static final System.Logger LOG = System.getLogger(SocketGuard.class.getName());

    @Override
    public void write(ChannelHandlerContext context, Object packet, ChannelPromise promise) throws Exception {
        if (context.channel().isWritable()) {
            super.write(context, packet, promise);
        } else {
            // Netty would queue without bound, and anyone can make a server write: each first packet gets a Retry.
            ReferenceCountUtil.release(packet);
            promise.trySuccess();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // ICMP errors arrive as IOExceptions. They are routine and easy to forge, so they end nothing.
        LOG.log(cause instanceof IOException ? Level.DEBUG : Level.WARNING, "Error on a UDP socket", cause);
    }
}
