package dev.onrep.replay;

import dev.onrep.spi.module.ReplicatedClass;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The classes that a recording has met, numbered in that order. */
final class Schema {
    /** A class with its number in the schema, and the stored number of each of its members. */
    @SuppressWarnings("ArrayRecordComponent") // These are never compared.
    record Entry(
            int number,
            List<ReplicatedClass.Member> fields,
            int[] fieldNumbers,
            List<ReplicatedClass.Member> multicasts,
            int[] multicastNumbers) {}

    private final Consumer<MalformedException> overLimit;
    private final Map<ReplicatedClass, Entry> entries = new HashMap<>();
    private final List<StoredClass> newClasses = new ArrayList<>();
    private long bytes;

    /** @param overLimit is told of a class that the format has no room for, which is then not stored */
    Schema(Consumer<MalformedException> overLimit) {
        this.overLimit = overLimit;
    }

    Entry entryOf(ReplicatedClass type) {
        Entry entry = entries.get(type);
        if (entry == null) {
            entry = new Entry(
                    entries.size(),
                    type.fields(),
                    numbersOf(type.fields()),
                    type.multicasts(),
                    numbersOf(type.multicasts()));
            entries.put(type, entry);
            store(type);
        }
        return entry;
    }

    /** Returns the classes that have been met since the last {@link #takeNewClasses}. */
    List<StoredClass> newClasses() {
        return List.copyOf(newClasses);
    }

    List<StoredClass> takeNewClasses() {
        List<StoredClass> taken = newClasses();
        newClasses.clear();
        return taken;
    }

    private void store(ReplicatedClass type) {
        try {
            StoredClass stored = StoredClass.of(type);
            Output out = new Output();
            stored.write(out);
            bytes += out.length();
            Archive.checkSchema(entries.size(), bytes);
            newClasses.add(stored);
        } catch (MalformedException e) {
            overLimit.accept(e);
        }
    }

    private static int[] numbersOf(List<ReplicatedClass.Member> members) {
        int[] numbers =
                new int[members.isEmpty() ? 0 : members.get(members.size() - 1).index() + 1];
        for (int i = 0; i < members.size(); i++) {
            numbers[members.get(i).index()] = i;
        }
        return numbers;
    }
}
