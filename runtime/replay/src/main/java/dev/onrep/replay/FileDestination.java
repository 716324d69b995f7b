package dev.onrep.replay;

import dev.onrep.wire.MalformedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Hands segments to a thread that compresses and writes them, so that the ticking thread never waits for the disk. */
final class FileDestination implements Destination {
    static final long SEGMENT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private static final long MOST_WAITING_BYTES = 128 << 20;
    private static final long LONGEST_WAIT_SECONDS = 30;

    private record Job(Segment segment, List<StoredClass> classes, List<StoredMark> marks) {}

    private final Path path;
    private final ReplayWriter file;
    private int markCount;
    private volatile @Nullable ReplayException failure;

    // These are guarded by this object. A job stays in the queue until it is written.
    private final ArrayDeque<Job> jobs = new ArrayDeque<>();
    private long waitingBytes;
    private boolean isFinishing;
    private boolean hasEnded;

    FileDestination(Path path) {
        this.path = path;
        try {
            file = new ReplayWriter(path);
        } catch (IOException e) {
            throw new ReplayException("Cannot record to " + path + ": " + e, e);
        }
        Thread thread = new Thread(this::writeAll, "onrep-replay-writer");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public long segmentNanos() {
        return SEGMENT_NANOS;
    }

    @Override
    public synchronized void add(Segment segment, List<StoredClass> classes, List<StoredMark> marks) {
        markCount += marks.size();
        if (!jobs.isEmpty() && waitingBytes + segment.weight() > MOST_WAITING_BYTES) {
            fail("the disk is too slow, and " + (MOST_WAITING_BYTES >> 20) + " MiB are waiting for it", null);
        } else if (failure == null) {
            jobs.add(new Job(segment, classes, marks));
            waitingBytes += segment.weight();
            notifyAll();
        }
    }

    @Override
    public int markCount() {
        return markCount;
    }

    @Override
    public @Nullable ReplayException failure() {
        return failure;
    }

    @Override
    public void settle() {
        await(() -> jobs.isEmpty() || hasEnded);
    }

    @Override
    public synchronized void finish() {
        isFinishing = true;
        notifyAll();
    }

    @Override
    public synchronized void abandon() {
        if (!isFinishing) {
            fail("its world has been given up", null);
            finish();
        }
    }

    @Override
    public void close() {
        if (!await(() -> hasEnded)) {
            fail("the disk has not taken its end within " + LONGEST_WAIT_SECONDS + " s", null);
        }
    }

    /** An interrupt may be what closes the world, and must not cost the end of its recording. */
    private synchronized boolean await(BooleanSupplier condition) {
        boolean interrupted = false;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LONGEST_WAIT_SECONDS);
        for (long left; !condition.getAsBoolean() && (left = deadline - System.nanoTime()) > 0; ) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }

    private void writeAll() {
        try (file) {
            for (Job job; (job = next()) != null; done(job)) {
                file.write(job.segment, job.classes, job.marks, !isLast());
                if (isLast()) {
                    file.force();
                }
            }
            if (failure == null) {
                file.writeEnd();
            }
        } catch (MalformedException e) {
            fail(String.valueOf(e.getMessage()), null);
        } catch (IOException | InterruptedException | RuntimeException e) {
            fail("the file cannot be written (" + e + ")", e);
        } finally {
            end();
        }
    }

    private synchronized @Nullable Job next() throws InterruptedException {
        while (jobs.isEmpty() && !isFinishing) {
            wait();
        }
        return jobs.peek();
    }

    private synchronized boolean isLast() {
        return jobs.size() == 1;
    }

    private synchronized void done(Job job) {
        jobs.remove();
        waitingBytes -= job.segment.weight();
        notifyAll();
    }

    private synchronized void end() {
        if (!isFinishing) {
            fail("its thread has died", null);
        }
        hasEnded = true;
        jobs.clear();
        notifyAll();
    }

    private synchronized void fail(String cause, @Nullable Throwable error) {
        if (failure == null) {
            failure = new ReplayException(
                    "Recording to " + path + " has stopped, because " + cause
                            + ". The file plays up to its last whole segment, and the game goes on.",
                    error);
        }
    }
}
