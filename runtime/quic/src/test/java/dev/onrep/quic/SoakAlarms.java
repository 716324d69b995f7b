package dev.onrep.quic;

import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Counts what is logged as an error: Netty's leak reports, and exceptions in a world. */
final class SoakAlarms extends Handler {
    private final AtomicInteger count = new AtomicInteger();

    /** Must run before Netty is first used. */
    static SoakAlarms install() {
        InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        SoakAlarms alarms = new SoakAlarms();
        Logger.getLogger("").setLevel(Level.WARNING);
        Logger.getLogger("").addHandler(alarms);
        return alarms;
    }

    /** {@return the count so far} The detector reports a collected buffer only when it tracks another. */
    int count() throws InterruptedException {
        System.gc();
        Thread.sleep(500);
        ByteBufAllocator.DEFAULT.directBuffer(1).release();
        return count.get();
    }

    /** Leaks a buffer, to show that silence meant something. Nothing is logged to the console afterwards. */
    boolean noticesALeak() throws InterruptedException {
        int before = count();
        Logger root = Logger.getLogger("");
        for (Handler handler : root.getHandlers()) {
            root.removeHandler(handler);
        }
        root.addHandler(this);
        ByteBufAllocator.DEFAULT.directBuffer(1).writeByte(0);
        return count() > before;
    }

    @Override
    public void publish(LogRecord record) {
        if (record.getLevel().equals(Level.SEVERE)) {
            count.incrementAndGet();
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
