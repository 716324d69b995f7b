package dev.onrep.quic;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives a codec a made-up address for each peer, and sends what it writes there by that peer's present path. The codec must not
 * see real addresses: it keeps each one that a connection has had, and stops listening when it has too many.
 */
final class Aliases extends ChannelOutboundHandlerAdapter {
    private static final int PORTS = 65_535;

    private final Map<InetSocketAddress, UdpPath> paths = new HashMap<>();
    private int port;

    /** {@return a new alias} Neither a server's connections nor a process's sockets can use up the ports. */
    InetSocketAddress add(UdpPath path) {
        InetSocketAddress alias;
        do {
            port = port % PORTS + 1;
            alias = new InetSocketAddress(CodecChannel.ADDRESS.getAddress(), port);
        } while (paths.putIfAbsent(alias, path) != null);
        return alias;
    }

    void move(InetSocketAddress alias, UdpPath path) {
        paths.replace(alias, path);
    }

    void remove(InetSocketAddress alias) {
        paths.remove(alias);
    }

    /** Sends at once, because the codec does not flush a connection whose read is incomplete. */
    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        DatagramPacket packet = (DatagramPacket) message;
        try {
            ByteBuf content = packet.content();
            UdpPath path = paths.get(packet.recipient());
            // The codec writes an empty packet when a connection closes.
            if (path != null && content.isReadable()) {
                path.send(content.internalNioBuffer(content.readerIndex(), content.readableBytes()));
            }
        } finally {
            packet.release();
            promise.trySuccess();
        }
    }

    @Override
    public void flush(ChannelHandlerContext context) {}
}
