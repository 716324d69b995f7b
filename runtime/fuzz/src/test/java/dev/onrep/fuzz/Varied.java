package dev.onrep.fuzz;

import dev.onrep.Actor;
import dev.onrep.annotations.FromNet;
import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.NetSubtypes;
import dev.onrep.annotations.ToNet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One value of each kind that has subtypes or travels as another. */
@SuppressWarnings("NonApiType")
record Varied(
        List<? extends Varied.Item> items,
        Optional<Actor> target,
        Instant when,
        Duration span,
        EnumSet<Values.Suit> suits,
        EnumMap<Values.Suit, Varied.Pile<String>> piles,
        @MaxLength(4) Deque<Actor> turns,
        HashMap<Varied.Cell, BitSet> flags) {
    @NetSubtypes({Sword.class, Sheath.class})
    static class Item {
        int weight;
    }

    static final class Sword extends Item {}

    static final class Sheath extends Item {
        Item inside;
    }

    static final class Cell {
        int x;

        @Override
        public boolean equals(Object other) {
            return other instanceof Cell cell && cell.x == x;
        }

        @Override
        public int hashCode() {
            return x;
        }
    }

    static final class Pile<E> {
        private final List<E> items = new ArrayList<>();

        Pile<E> with(E item) {
            items.add(item);
            return this;
        }
    }

    static Varied sample(Actor actor) {
        Sheath sheath = new Sheath();
        sheath.inside = new Sword();
        return new Varied(
                List.of(new Item(), sheath),
                Optional.of(actor),
                Instant.ofEpochSecond(1_700_000_000, 5),
                Duration.ofMillis(-1),
                EnumSet.of(Values.Suit.HEARTS),
                new EnumMap<>(Map.of(Values.Suit.CLUBS, new Pile<String>().with("ace"))),
                new ArrayDeque<>(Set.of(actor)),
                new HashMap<>(Map.of(new Cell(), BitSet.valueOf(new long[] {5}))));
    }

    @ToNet
    static <E> List<E> toNet(Pile<E> pile) {
        return new ArrayList<>(pile.items);
    }

    @FromNet
    static <E> void fromNet(List<E> list, Pile<E> pile) {
        pile.items.clear();
        pile.items.addAll(list);
    }

    @ToNet
    static long toNet(BitSet bits) {
        return bits.isEmpty() ? 0 : bits.toLongArray()[0];
    }

    /** Refuses some values, as a game's adapter may. */
    @FromNet
    static BitSet fromNet(long bits) {
        if (bits < 0) {
            throw new IllegalArgumentException("the last flag is reserved");
        }
        return BitSet.valueOf(new long[] {bits});
    }
}
