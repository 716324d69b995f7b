package dev.onrep.quic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.quic.QuicChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;

/** Sets up each connection that a server accepts, and bounds the unfinished ones in number and time. */
final class Handshakes extends ChannelInitializer<QuicChannel> {
    private final HandshakeQuota quota = new HandshakeQuota();
    private final Switchboard switchboard;

    Handshakes(Switchboard switchboard) {
        this.switchboard = switchboard;
    }

    boolean hasRoomFor(InetAddress host) {
        return quota.hasRoomFor(host) && switchboard.size() + unfinished() < Limits.CONNECTIONS;
    }

    int unfinished() {
        return quota.taken();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Unfinished sees the close take effect.
    protected void initChannel(QuicChannel channel) {
        InetAddress host = ((InetSocketAddress) channel.remoteSocketAddress()).getAddress();
        quota.take(host);
        Runnable abandon = channel::close;
        Future<?> deadline = channel.eventLoop().schedule(abandon, Limits.HANDSHAKE_MILLIS, MILLISECONDS);
        channel.pipeline().addLast(new Unfinished(host, deadline), new ConnectionHandler(channel, host, switchboard));
    }

    /** Stays in a connection's pipeline until its handshake ends, well or badly. */
    private final class Unfinished extends ChannelInboundHandlerAdapter {
        private final InetAddress host;
        private final Future<?> deadline;

        Unfinished(InetAddress host, Future<?> deadline) {
            this.host = host;
            this.deadline = deadline;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            context.fireChannelActive();
            context.pipeline().remove(this);
        }

        @Override
        public void handlerRemoved(ChannelHandlerContext context) {
            deadline.cancel(false);
            quota.release(host);
        }
    }
}
