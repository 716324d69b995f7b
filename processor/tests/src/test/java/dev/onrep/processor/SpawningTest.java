package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpawningTest {
    private static final String CALL = "@Client abstract void ring(); void ring_Implementation() {}";

    @Test
    void concreteClassIsCreatedDirectly() {
        assertThat(compile("@NetClass class Door extends Actor {}").source("game.Door_Replication"))
                .contains("return new Door();");
    }

    @Test
    void constructorMayThrowCheckedExceptions() {
        assertThat(compileDoor(CALL + "Door() throws Exception {}").source("game.Door_Replication"))
                .contains("return new Door_Net();");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                CALL + "abstract void paint();",
                CALL + "private Door() {}",
                CALL + "Door(int width) {}",
                "@Client abstract void ring(); abstract void ring_Implementation();"
            })
    void classThatStubsCannotCompleteIsNotCreated(String members) {
        Outcome outcome = compileDoor(members);

        assertThat(outcome.source("game.Door_Replication")).doesNotContain("create()");
        assertThat(outcome.generatedClasses()).doesNotContain("Door_Net");
    }

    @Test
    void methodsOfInterfacesCountUntilTheyAreImplemented() {
        Outcome outcome = compile(
                "@NetClass abstract class Door extends Actor implements java.util.Comparator<String> {" + CALL + "}",
                "@NetClass abstract class Gate extends Door { public int compare(String a, String b) { return 0; } }");

        assertThat(outcome.generatedClasses()).contains("Gate_Net").doesNotContain("Door_Net");
    }

    @Test
    void classMayImplementItsOwnRpcInterface() {
        Outcome outcome = compile("""
                @NetClass abstract class Door extends Actor implements Door_Rpcs {
                    record Key(int code) {}
                    @Server(withValidation = true) abstract void open(Key key);
                    @Override public boolean open_Validate(Key key) { return true; }
                    @Override public void open_Implementation(Key key) {}
                }
                """, "@NetClass abstract class Gate extends Door { @Replicated Door next; }");

        assertThat(outcome.generatedClasses()).contains("Door_Rpcs", "Door_Net", "Gate_Net");
    }
}
