package dev.onrep.internal.replica;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Replicas in the order in which they were added. Each member holds the set's mark, so nothing is hashed, and it can be in only one such set. */
public final class ReplicaSet extends AbstractSet<Replica> {
    /** It is replaced when it empties, since storing into an old list would take the collector's slow barrier. */
    private List<Replica> members = new ArrayList<>();

    private final int mark;

    /** @param mark a number other than 0, which differs between the sets that are in use together */
    public ReplicaSet(int mark) {
        this.mark = mark;
    }

    @Override
    public boolean add(Replica replica) {
        if (replica.setMark == mark) {
            return false;
        }
        replica.setMark = mark;
        return members.add(replica);
    }

    @Override
    public boolean contains(@Nullable Object other) {
        return other instanceof Replica replica && replica.setMark == mark;
    }

    @Override
    public boolean removeIf(Predicate<? super Replica> filter) {
        int kept = 0;
        for (int i = 0; i < members.size(); i++) {
            Replica replica = members.get(i);
            if (filter.test(replica)) {
                replica.setMark = 0;
            } else {
                members.set(kept++, replica);
            }
        }
        boolean any = kept < members.size();
        if (any) {
            members = new ArrayList<>(members.subList(0, kept));
        }
        return any;
    }

    @Override
    public void clear() {
        removeIf(replica -> true);
    }

    /** The iterator must not remove. */
    @Override
    public Iterator<Replica> iterator() {
        return members.iterator();
    }

    @Override
    public int size() {
        return members.size();
    }
}
