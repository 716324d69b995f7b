package dev.onrep.quic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.Switchboard;
import io.netty.channel.Channel;
import io.netty.channel.IoHandle;
import io.netty.channel.IoRegistration;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.lang.System.Logger.Level;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** A daemon thread that owns sockets and QUIC state. Any thread may call it, except to register. */
// Netty's futures are for callers who want to wait; it logs a task's exception by itself.
@SuppressWarnings("FutureReturnValueIgnored")
final class IoThread implements Switchboard.Worker {
    private static final System.Logger LOG = System.getLogger(IoThread.class.getName());

    private final SingleThreadIoEventLoop loop;
    private volatile @Nullable Thread thread;

    IoThread(String name) {
        ThreadFactory factory = task -> {
            Thread created = new FastThreadLocalThread(task, name);
            created.setDaemon(true);
            thread = created;
            return created;
        };
        // A lone loop, because a group announces its end on Netty's global thread, which would outlive this one.
        loop = new SingleThreadIoEventLoop(null, factory, NioIoHandler.newFactory());
    }

    IoRegistration register(IoHandle socket) {
        return loop.register(socket).syncUninterruptibly().getNow();
    }

    void register(Channel channel) {
        loop.register(channel).syncUninterruptibly();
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
        if (loop.inEventLoop()) {
            loop.schedule(task, delayMillis, MILLISECONDS);
        } else {
            execute(() -> schedule(delayMillis, task));
        }
    }

    /** Has the thread run the tasks that are due, close every socket and end. Does not wait. */
    void stop() {
        // As a task, because stopping closes the sockets before it runs the tasks that are waiting.
        execute(() -> loop.shutdownGracefully(0, PeerLimits.SHUTDOWN_MILLIS, MILLISECONDS));
    }

    @Override
    public boolean hasStopped() {
        Thread running = thread;
        return running != null && !running.isAlive();
    }

    @Override
    public void awaitStopped() {
        // Unlike a join, this wait survives an interrupt, so the port is free even for an interrupted caller.
        loop.terminationFuture().awaitUninterruptibly(PeerLimits.SHUTDOWN_MILLIS);
        Thread running = thread;
        if (running != null) {
            try {
                running.join(PeerLimits.SHUTDOWN_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
