package dev.onrep.teavm.jdk.concurrent;

import java.util.ArrayDeque;

/** A queue with a limit, for those who only {@code offer} and never block. */
public final class WebLinkedBlockingQueue<E> extends ArrayDeque<E> {
    private static final long serialVersionUID = 1;

    private final int capacity;

    public WebLinkedBlockingQueue(int capacity) {
        this.capacity = capacity;
    }

    @Override
    public boolean offer(E element) {
        return size() < capacity && super.offer(element);
    }
}
