package dev.onrep.quic;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.quic.QuicChannel;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** One handshake with one address, from a socket of its own. Used only on the I/O thread. */
// Outcomes arrive through listeners, and nothing waits for a close.
@SuppressWarnings("FutureReturnValueIgnored")
final class Attempt extends ChannelInitializer<QuicChannel> {
    interface Outcome {
        void succeeded(Attempt attempt);

        void failed(Throwable cause);
    }

    private final InetSocketAddress server;
    private final Switchboard switchboard;
    private final Outcome outcome;
    private @Nullable Channel socket;
    private @Nullable QuicChannel connection;

    Attempt(InetSocketAddress server, Switchboard switchboard, Outcome outcome) {
        this.server = server;
        this.switchboard = switchboard;
        this.outcome = outcome;
    }

    void start(Bootstrap udp) {
        ChannelFuture opening = udp.connect(server);
        // A socket that could not even be created has no thread, so it can be neither listened to nor closed.
        if (opening.cause() != null) {
            outcome.failed(opening.cause());
            return;
        }
        socket = opening.channel();
        opening.addListener(opened -> {
            if (opened.isSuccess()) {
                handshake(opening.channel());
            } else {
                outcome.failed(opened.cause());
            }
        });
    }

    void abandon() {
        // The connection goes first, while the socket can still tell the server to free its half.
        if (connection != null) {
            connection.close();
        }
        if (socket != null) {
            socket.close();
        }
    }

    private void handshake(Channel udp) {
        QuicChannel.newBootstrap(udp)
                .remoteAddress(server)
                .handler(this)
                .connect()
                .addListener(connected -> {
                    if (!connected.isSuccess()) {
                        outcome.failed(connected.cause());
                    }
                });
    }

    @Override
    protected void initChannel(QuicChannel channel) {
        connection = channel;
        channel.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelActive(ChannelHandlerContext context) {
                outcome.succeeded(Attempt.this);
                context.fireChannelActive();
            }
        });
        channel.pipeline().addLast(new ConnectionHandler(channel, server.getAddress(), switchboard));
    }
}
