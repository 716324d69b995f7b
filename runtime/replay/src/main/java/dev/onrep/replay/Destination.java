package dev.onrep.replay;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a recording's segments go. Only the ticking thread calls it, except to {@link #abandon} it. */
sealed interface Destination permits FileDestination, MemoryDestination {
    /** A mark, at its time in the recording. */
    record StoredMark(long nanos, String name) {}

    /** Returns how long a segment lasts. */
    long segmentNanos();

    /** Takes a segment, with the classes that are new in it and its marks. */
    void add(Segment segment, List<StoredClass> classes, List<StoredMark> marks);

    /** Returns how many marks it holds. */
    int markCount();

    /** Returns why it can take no more, if so. */
    default @Nullable ReplayException failure() {
        return null;
    }

    /** Waits until all that it was given is stored. */
    default void settle() {}

    /** Has it finish what it was given, without waiting for that. */
    default void finish() {}

    /** Has it store what it was given and let go, for a world that hangs. This does not wait. */
    default void abandon() {}

    /** Waits until it has finished. */
    default void close() {}
}
