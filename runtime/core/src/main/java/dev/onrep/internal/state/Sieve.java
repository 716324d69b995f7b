package dev.onrep.internal.state;

import dev.onrep.spi.Batch;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.Seen;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds, among up to 64 actors of one class, those whose declared fields may have changed. It has each table compare its part. */
public final class Sieve implements Batch {
    private final FieldValues values;
    private final ClassLayout layout;

    /** For each part the object of each row that its table reads, so that a comparison follows no chain of references. */
    private final NetObject[][] subjects;

    // The present comparison.
    private NetObject[] partsSubjects = {};
    private ClassLayout.Part part;
    private long[] changes = {};
    private long due;
    private long differing;

    public Sieve(FieldValues values) {
        this.values = values;
        layout = values.layout;
        part = layout.parts[0];
        subjects = new NetObject[layout.parts.length][0];
    }

    public void seat(int row, NetObject actor) {
        for (int i = 1; i < subjects.length; i++) {
            subjects[i] = row < subjects[i].length ? subjects[i] : Arrays.copyOf(subjects[i], Math.max(1, 4 * row));
            subjects[i][row] =
                    layout.parts[i].table() instanceof ClassLayout.Borrowed table ? table.componentOf(actor) : actor;
        }
    }

    public void clear(int row) {
        for (int i = 1; i < subjects.length; i++) {
            Arrays.fill(subjects[i], row, row + 1, null);
        }
    }

    /**
     * {@return those of some rows that may have changed} For each row it sets a bit for each declared primitive that has, or
     * {@link Seen#UNKNOWN}. The caller must hand these to {@link ChangeDetector#takeNumbers}.
     */
    public long sift(long rows, long[] changesByRow) {
        Arrays.fill(changesByRow, layout.isSiftable ? 0 : Seen.UNKNOWN);
        due = rows;
        changes = changesByRow;
        differing = layout.isSiftable ? 0 : rows;
        for (int i = 1; layout.isSiftable && i < subjects.length; i++) {
            part = layout.parts[i];
            partsSubjects = subjects[i];
            // Destroying a component forces a whole comparison.
            if (part.firstField() != layout.destroyedField()) {
                (part.table() instanceof ClassLayout.Borrowed borrowed ? borrowed.lender() : part.table())
                        .compare(this);
            }
        }
        return differing;
    }

    @Override
    public long rows() {
        return due;
    }

    @Override
    public NetObject object(int row) {
        return partsSubjects[row];
    }

    @Override
    public int[] numbers() {
        return values.seenNumbers;
    }

    @Override
    public int numbersAt(int row) {
        return row * layout.numberCount + part.firstNumber();
    }

    @Override
    public @Nullable Object[] objects() {
        return values.seenObjects;
    }

    @Override
    public int objectsAt(int row) {
        return row * layout.objectCount + part.firstObject();
    }

    @Override
    public void found(int row, long some) {
        if (some != 0) {
            changes[row] |= (some << (part.firstField() - BuiltIn.COUNT)) | (some & Seen.UNKNOWN);
            differing |= 1L << row;
        }
    }
}
