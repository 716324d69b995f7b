package dev.onrep.fuzz;

import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Range;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One type of each kind that the processor writes a serializer for. */
final class Values {
    private Values() {}

    enum Suit {
        CLUBS,
        HEARTS,
        SPADES
    }

    record Numbers(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

    record Boxes(Boolean z, Byte b, Short s, Character c, Integer i, Long l, Float f, Double d, UUID id) {}

    record Bounded(
            @Range(min = -3, max = 9) int ranged,
            @Quantized(0.01) float stepped,
            @Quantized(value = 0.5, min = 0, max = 90) double angle,
            @MaxLength(5) String word,
            @MaxLength(3) List<Suit> hand) {}

    record Pair<A, B>(A first, B second) {}

    /** Refuses some values, as a game's record may. */
    record Even(int n) {
        Even {
            if (n % 2 != 0) {
                throw new IllegalArgumentException(n + " is odd");
            }
        }
    }

    sealed interface Tree permits Leaf, Twig, Fork, Bud {}

    record Leaf(String name) implements Tree {}

    record Twig(Tree next) implements Tree {}

    record Fork(List<Tree> children, Map<Suit, Tree> named) implements Tree {}

    enum Bud implements Tree {
        OPEN,
        SHUT
    }

    /** A plain class that contains itself. */
    static final class Chain {
        float weight;
        Chain next;
    }

    /** A plain class with an array of each kind. */
    static final class Rows {
        boolean[] z = {true};
        byte[] b = {1, 2};
        short[] s = {3};
        char[] c = {'c'};
        int[][] i = {{4}, {}};
        long[] l = {5};
        float[] f = {6};
        double[] d = {7};
        String[] words = {"eight", null};
    }
}
