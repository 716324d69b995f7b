package dev.onrep.spi;

import org.jspecify.annotations.Nullable;

/**
 * Up to 64 objects of one class, each in a row beside what was last seen of its fields. Generated code goes through one in
 * {@link ReplicationTable#compare}. Games do not use it.
 */
public interface Batch {
    /** {@return a bit for each row that is to be compared} */
    long rows();

    /** {@return the actor or component in a row} */
    NetObject object(int row);

    /** {@return the primitives of all rows} */
    int[] numbers();

    /** {@return where the table's primitives start for a row} They lie in the order of the table. */
    int numbersAt(int row);

    /** {@return the other values of all rows} */
    @Nullable
    Object[] objects();

    /** {@return where the table's other values start for a row} */
    int objectsAt(int row);

    /** Takes what {@link Seen} says of all fields of a row together. */
    void found(int row, long changes);
}
