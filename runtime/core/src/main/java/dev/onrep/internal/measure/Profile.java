package dev.onrep.internal.measure;

import java.util.List;

/** All that a world has sent, up to one moment. */
public interface Profile {
    /** Something that bits are spent on. The kind is the name of a {@code NetProfile.Kind}. */
    record Item(String kind, String actorClass, String member) {}

    /** What one item has cost on one connection. */
    record Row(String connection, Item item, long bits, long count) {}

    List<Row> rows();

    long bits();

    String toHtml();
}
