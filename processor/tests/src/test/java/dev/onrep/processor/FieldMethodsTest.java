package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.spi.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldMethodsTest {
    @Test
    void visibleIfReachesPrivateAndInheritedMethods() throws ReflectiveOperationException {
        Outcome outcome = compile(
                "package base; @NetClass public class Wall extends Actor { protected boolean isNear(dev.onrep.PlayerController p) { return true; } }",
                """
                @NetClass class Door extends base.Wall {
                    @Replicated(visibleIf = "isAlly") int a;
                    @ReplicatedUsing(value = "changed", visibleIf = "isNear") int b;
                    @Replicated(visibleIf = "") int c;
                    private boolean isAlly(dev.onrep.PlayerController viewer) { return true; }
                    void changed() {}
                }""");

        assertThat(outcome.table("game.Door_Replication").properties())
                .extracting(Property::guard)
                .containsExactly("isAlly", "isNear", null);
    }

    @Test
    void missingVisibleIfPrintsTheMethodToPaste() {
        compileDoor("@Replicated(visibleIf = \"isAlly\") int code; boolean isAly() { return true; }")
                .failsWith(
                        "code",
                        "[OnRep.MissingVisibleIf] Field code names a visibleIf method that does not exist. Did you mean isAly? Add:\n    boolean isAlly(PlayerController viewer) { return false; }");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "boolean isAlly() { return true; }",
                "boolean isAlly(Actor viewer) { return true; }",
                "void isAlly(dev.onrep.PlayerController viewer) {}",
                "static boolean isAlly(dev.onrep.PlayerController viewer) { return true; }"
            })
    void visibleIfTakesAControllerAndAnswers(String method) {
        compileDoor("@Replicated(visibleIf = \"isAlly\") int code;" + method)
                .failsWith("isAlly(", "WrongSignature", "boolean isAlly(PlayerController viewer)");
    }

    @Test
    void callbacksTakeTheChangesOfEachCollection() throws ReflectiveOperationException {
        Outcome outcome = compileDoor("""
                @ReplicatedUsing("changed") List<String> a;
                @ReplicatedUsing("changed") final Set<Door> b = new HashSet<>();
                @ReplicatedUsing("changed") Map<Integer, int[]> c;
                @ReplicatedUsing("changed") int d;
                void changed(dev.onrep.ListChanges<String> changes) {}
                private void changed(dev.onrep.SetChanges<Door> changes) {}
                void changed(dev.onrep.MapChanges<Integer, int[]> changes) {}
                void changed(int previous) {}""");

        assertThat(outcome.table("game.Door_Replication").properties())
                .extracting(Property::reportsChanges)
                .containsExactly(true, true, true, false);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "List<String> | SetChanges<String> | ListChanges<String> changes",
                "Set<String> | SetChanges<Integer> | SetChanges<String> changes",
                "Map<String, Long> | MapChanges<?, ?> | MapChanges<String, Long> changes",
                "String[] | ListChanges<String> | String[] previous"
            })
    void changesMustFitTheField(String field, String taken, String cure) {
        compileDoor("@ReplicatedUsing(\"changed\") " + field + " bag; void changed(dev.onrep." + taken + " c) {}")
                .failsWith("changed(", "ChangesMismatch", "void changed(" + cure + ") { }");
    }

    @Test
    void callbackWithChangesHasNoTwin() {
        compileDoor("@ReplicatedUsing(\"f\") List<String> bag; void f() {} void f(dev.onrep.ListChanges<String> c) {}")
                .failsWith("bag", "AmbiguousCallback", "with or without its changes");
    }
}
