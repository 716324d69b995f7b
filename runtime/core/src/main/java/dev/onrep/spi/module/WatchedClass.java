package dev.onrep.spi.module;

import dev.onrep.internal.collection.Differ;
import dev.onrep.spi.Batch;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.Property;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.Codec;
import dev.onrep.wire.ScalarCodec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** What the pages of one class share. It stays in the CPU's cache during a scan, which a copy in each page would not. */
final class WatchedClass<T> {
    final List<ReplicationTable<NetObject>> tables;
    final Differ differ;
    final Batch batch;
    final long[] masks = new long[WatchPage.ROWS];
    final ArrayDeque<WatchPage<T>> withRoom = new ArrayDeque<>();

    /** Where each table's numbers and objects start in a row. The last entry is the length of the row. */
    final int[] firstNumber;

    final int[] firstObject;

    /** The codec of each field that is not primitive. */
    final List<Codec<?>> codecs = new ArrayList<>();

    /** A table with 64 fields or more has no generated comparison, so its objects always count as changed. */
    final boolean compares;

    final boolean hasMutable;

    WatchedClass(List<ReplicationTable<NetObject>> tables, Differ differ) {
        this.tables = tables;
        this.differ = differ;
        firstNumber = new int[tables.size() + 1];
        firstObject = new int[tables.size() + 1];
        int ints = 0;
        for (int i = 0; i < tables.size(); i++) {
            for (Property property : tables.get(i).properties()) {
                if (property.type() instanceof ScalarCodec scalar) {
                    ints += scalar.isWide() ? 2 : 1;
                } else {
                    codecs.add((Codec<?>) property.type());
                }
            }
            firstNumber[i + 1] = ints;
            firstObject[i + 1] = codecs.size();
        }
        compares = tables.stream().allMatch(table -> table.properties().size() < Long.SIZE);
        hasMutable = !codecs.stream().allMatch(Codec::isImmutable);
        batch = new Batch(1, ints, codecs.size());
    }
}
