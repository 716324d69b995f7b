package dev.onrep.quic;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A bounded, thread-safe queue. When full it drops its oldest datagram: newer state, or a goodbye, is worth more. */
final class DatagramQueue {
    private final Queue<byte[]> datagrams = new ArrayDeque<>();
    private final int capacity;

    DatagramQueue(int capacity) {
        this.capacity = capacity;
    }

    synchronized void add(byte[] datagram) {
        if (datagrams.size() == capacity) {
            datagrams.remove();
        }
        datagrams.add(datagram);
    }

    synchronized byte @Nullable [] poll() {
        return datagrams.poll();
    }

    synchronized int size() {
        return datagrams.size();
    }
}
