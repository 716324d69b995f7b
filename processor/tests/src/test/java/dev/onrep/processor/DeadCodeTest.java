package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static dev.onrep.processor.Javac.compileDoor;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadCodeTest {
    private static final String BASE =
            "@NetClass abstract class Base extends Actor { @Replicated(condition = Condition.CUSTOM) int loot; abstract void paint(); }";

    @Test
    void customConditionNeedsASwitch() {
        compile("@NetClass class Door extends Actor { @Replicated(condition = Condition.CUSTOM) int loot; }")
                .failsWith("loot", "UnswitchedCondition", "tracker.setCustomIsActiveOverride(\"loot\", true);");
    }

    @Test
    void classThatCannotBeSpawnedLeavesTheSwitchToItsSubclasses() {
        compile(BASE, "@NetClass class Door extends Base { void paint() {} }")
                .failsWith("class Door", "UnswitchedCondition", "nothing in Door switches it");
        compile(
                        BASE,
                        "@NetClass class Door extends Base { void paint() {} protected void preReplication(dev.onrep.RepChangedPropertyTracker t) {} }")
                .succeeds();
    }

    @Test
    void checkOfNoCallIsAnError() {
        compileDoor(
                        "@Server abstract void open(); void open_Implementation() {} boolean opne_Validate() { return false; }")
                .failsWith("opne_Validate", "StrayReceiver", "no remote call named opne. Did you mean open?");
    }

    @Test
    void checkThatOverloadsInsteadOfOverridingIsAnError() {
        compile(
                        """
                @NetClass abstract class Base extends Actor {
                    @Server(withValidation = true) abstract void open(int force);
                    void open_Implementation(int force) {}
                    boolean open_Validate(int force) { return true; }
                }
                """,
                        "@NetClass abstract class Door extends Base { boolean open_Validate(long force) { return false; } }")
                .failsWith("open_Validate", "WrongSignature", "boolean open_Validate(int force)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @ReplicatedUsing("onRepAngel") int open; void onRepAngle() {} | MissingCallback | onRepAngle
            @Client abstract void open(); void open_implementation() {} | MissingImplementation | open_implementation
            @Server(withValidation = true) abstract void open(); void open_Implementation() {} void openValidate() {} | MissingValidate | openValidate
            """)
    void nearNameIsSuggested(String members, String tag, String near) {
        compileDoor(members).failsWith("open", tag, "Did you mean " + near + "?");
    }
}
