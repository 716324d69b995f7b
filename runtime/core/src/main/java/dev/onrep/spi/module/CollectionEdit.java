package dev.onrep.spi.module;

import dev.onrep.internal.collection.Edit;
import dev.onrep.wire.Bits;
import org.jspecify.annotations.Nullable;

/**
 * One change to a collection. Games do not use it.
 *
 * @param kind what it does
 * @param index its place in a list or array
 * @param key its place in a set or map, and otherwise empty
 * @param value what it puts there, or empty
 * @param count how many elements a removal takes from a list or array, and otherwise 1
 * @param inner for {@link Kind#WITHIN}, the change to the collection at that place
 */
public record CollectionEdit(
        Kind kind,
        int index,
        Bits key,
        Bits value,
        int count,
        @Nullable CollectionEdit inner) {
    /** What an edit does. */
    public enum Kind {
        /** Replaces an element, or sets a key. */
        PUT,
        /** Edits the collection that is an element or a key's value. */
        WITHIN,
        /** Removes elements, or a key. */
        REMOVE,
        /** Inserts an element, or adds a key at the end of a set or map that keeps its order. */
        INSERT,
        /** Moves a key to the end of a set or map that keeps its order. */
        MOVE
    }

    static CollectionEdit of(Edit edit) {
        Edit within = edit.inner();
        return new CollectionEdit(
                switch (edit.kind()) {
                    case PUT -> Kind.PUT;
                    case WITHIN -> Kind.WITHIN;
                    case REMOVE -> Kind.REMOVE;
                    case INSERT -> Kind.INSERT;
                    case MOVE -> Kind.MOVE;
                },
                edit.index(),
                edit.key(),
                edit.value(),
                edit.count(),
                within == null ? null : of(within));
    }

    Edit toEdit() {
        return new Edit(
                switch (kind) {
                    case PUT -> Edit.Kind.PUT;
                    case WITHIN -> Edit.Kind.WITHIN;
                    case REMOVE -> Edit.Kind.REMOVE;
                    case INSERT -> Edit.Kind.INSERT;
                    case MOVE -> Edit.Kind.MOVE;
                },
                index,
                key,
                value,
                count,
                inner == null ? null : inner.toEdit());
    }
}
