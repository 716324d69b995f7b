package dev.onrep.websocket;

import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.Switchboard;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The daemon thread that runs one transport's sockets. */
final class SocketThread implements Switchboard.Worker {
    /** A lone loop, since a group of them reports its end on a thread that is no daemon. */
    final SingleThreadIoEventLoop loop;

    private volatile @Nullable Thread thread;

    SocketThread(String name) {
        loop = new SingleThreadIoEventLoop(null, (Runnable task) -> daemon(task, name), NioIoHandler.newFactory());
    }

    private Thread daemon(Runnable task, String name) {
        Thread daemon = new FastThreadLocalThread(task, name);
        daemon.setDaemon(true);
        thread = daemon;
        return daemon;
    }

    /** Runs a task soon, unless the thread has stopped and so has closed whatever the task was about. */
    void execute(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException stopped) {
            // Nothing is left to do.
        }
    }

    /** {@return itself, which closes its sockets and ends} */
    @SuppressWarnings("FutureReturnValueIgnored") // The thread's end shows that it is done.
    List<SocketThread> stop() {
        execute(() -> loop.shutdownGracefully(0, PeerLimits.SHUTDOWN_MILLIS, TimeUnit.MILLISECONDS));
        return List.of(this);
    }

    @Override
    public boolean hasStopped() {
        Thread started = thread;
        return started != null && !started.isAlive();
    }

    @Override
    public void awaitStopped() {
        boolean interrupted = Thread.interrupted();
        try {
            Objects.requireNonNull(thread).join(PeerLimits.SHUTDOWN_MILLIS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
