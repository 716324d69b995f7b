package dev.onrep.teavm.jdk.concurrent;

import java.util.concurrent.TimeUnit;

/** On a page's one thread, waiting could change nothing. */
public final class WebCountDownLatch {
    private long count;

    public WebCountDownLatch(int count) {
        this.count = count;
    }

    public void countDown() {
        count = Math.max(0, count - 1);
    }

    public long getCount() {
        return count;
    }

    public boolean await(long time, TimeUnit unit) {
        return count == 0;
    }
}
