package dev.onrep.processor;

import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The note on a game's own class that looks like a container with spare capacity. */
class SpareCapacityTest {
    private static final String HAND = "static class Hand { int[] cards; int count; void clear() { count = 0; } }";

    @Test
    void classStillCompilesUnderWerrorAndGetsTheCure() {
        assertThat(notes(HAND + "@Replicated List<Hand> hands;"))
                .containsExactly(
                        "[OnRep.SpareCapacity] hands[] has type Door.Hand, whose array cards travels whole, with any old values beyond count. Use a List, name a NetCodec in @SerializedWith, or clear the unused slots and add @SuppressWarnings(\"OnRep.SpareCapacity\") here.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HAND + "@SuppressWarnings(\"OnRep.SpareCapacity\") @Replicated Hand hand;",
                "static class Grid { int[] cells; int size; } @Replicated Grid grid;",
                "@Replicated com.badlogic.gdx.utils.IntArray numbers;"
            })
    void noNoteWhereNothingSeemsToLeak(String members) {
        assertThat(notes(members)).isEmpty();
    }

    @Test
    void codecTakesThePlaceOfLibGdxsFields() throws ReflectiveOperationException {
        Outcome outcome = compileDoor("""
                static class Ints implements NetCodec<com.badlogic.gdx.utils.IntArray> {
                    public void write(NetOutput out, com.badlogic.gdx.utils.IntArray value) {}
                    public com.badlogic.gdx.utils.IntArray read(NetInput in) { return null; }
                }
                @Replicated @SerializedWith(Ints.class) com.badlogic.gdx.utils.IntArray numbers;
                """);

        assertThat(outcome.fieldTypes()).containsExactly("written by game.Door.Ints");
    }

    private static List<String> notes(String members) {
        return compileDoor(members).succeeds().compilation().notes().stream()
                .map(note -> note.getMessage(Locale.ROOT))
                .toList();
    }
}
