package dev.onrep.gdx;

import java.util.AbstractList;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/** A list that reads another collection by index, so that comparing it copies nothing. */
final class View<E> extends AbstractList<E> implements RandomAccess {
    private final int size;
    private final IntFunction<E> elements;

    View(int size, IntFunction<E> elements) {
        this.size = size;
        this.elements = elements;
    }

    @Override
    public E get(int index) {
        return elements.apply(index);
    }

    @Override
    public int size() {
        return size;
    }
}
