package dev.onrep.quic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.lang.System.Logger.Level;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** The daemon thread that owns a transport's sockets and all of its QUIC state. Any thread may call it. */
// Netty's futures are for callers who want to wait; it logs a task's exception by itself.
@SuppressWarnings("FutureReturnValueIgnored")
final class IoThread {
    private static final System.Logger LOG = System.getLogger(IoThread.class.getName());

    // Room for a tick's packets from every client at once. The operating system may grant less.
    private static final int RECEIVE_BUFFER_BYTES = 2 << 20;

    private final SingleThreadIoEventLoop loop;
    private volatile @Nullable Thread thread;

    IoThread(String name) {
        ThreadFactory factory = task -> {
            Thread created = new FastThreadLocalThread(task, name);
            created.setDaemon(true);
            thread = created;
            return created;
        };
        // A lone loop, because a group announces its end on Netty's global thread, which would outlive stop().
        loop = new SingleThreadIoEventLoop(null, factory, NioIoHandler.newFactory());
    }

    /** {@return a UDP socket on this thread, ready to bind or connect} */
    Bootstrap socket(ChannelHandler codec) {
        return new Bootstrap()
                .group(loop)
                // Addresses arrive resolved, and a resolver would wake the global thread when this one ends.
                .disableResolver()
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                .option(
                        ChannelOption.WRITE_BUFFER_WATER_MARK,
                        new WriteBufferWaterMark(Limits.SOCKET_BACKLOG_BYTES / 2, Limits.SOCKET_BACKLOG_BYTES))
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        socket.pipeline().addLast(new SocketGuard(), codec);
                    }
                });
    }

    /** Runs a task soon, or never if the thread has stopped. */
    void execute(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException e) {
            LOG.log(Level.TRACE, "Dropped a task for a closed transport", e);
        }
    }

    /** Runs a task after a delay, unless the thread stops first. */
    void schedule(long delayMillis, Runnable task) {
        execute(() -> loop.schedule(() -> execute(task), delayMillis, MILLISECONDS));
    }

    /** Runs the tasks that are due, closes every socket, and waits for the thread to end. */
    void stop() {
        loop.shutdownGracefully(0, Limits.SHUTDOWN_MILLIS, MILLISECONDS);
        // Unlike a join, this wait survives an interrupt, so the port is free even for an interrupted caller.
        loop.terminationFuture().awaitUninterruptibly(Limits.SHUTDOWN_MILLIS);
        Thread running = thread;
        if (running != null) {
            try {
                running.join(Limits.SHUTDOWN_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
