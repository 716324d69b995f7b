package dev.onrep.processor;

import static dev.onrep.processor.Javac.compileDoor;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldErrorsTest {
    @Test
    void fieldCannotBeStatic() {
        compileDoor("@Replicated static int count;")
                .failsWith(
                        "count",
                        "[OnRep.StaticField] Field count is static, but replicated state belongs to one actor. Remove static, or move the field to the GameState.");
    }

    @Test
    void immutableFieldCannotBeFinal() {
        compileDoor("@Replicated final String sign = \"\";")
                .failsWith(
                        "sign",
                        "[OnRep.FinalField] Field sign is final and String cannot change in place, so a client could never update it. Remove final.");
    }

    @Test
    void fieldTakesOneAnnotation() {
        compileDoor("@Replicated @ReplicatedUsing(\"f\") int angle;")
                .failsWith(
                        "angle",
                        "[OnRep.ConflictingAnnotations] angle has both @Replicated and @ReplicatedUsing. Keep one.");
    }

    @Test
    void missingCallbackPrintsTheMethodToPaste() {
        String field = "@ReplicatedUsing(\"onRepAngle\") float angle;";
        String paste = "void onRepAngle(float previous) { }";

        compileDoor(field)
                .failsWith(
                        "angle",
                        "[OnRep.MissingCallback] Field angle names a callback that does not exist. Add:\n    " + paste);
        compileDoor(field + paste).succeeds();
    }

    @ParameterizedTest
    @ValueSource(strings = {"void changed(double d) {}", "static void changed() {}", "int changed() { return 0; }"})
    void callbackMustFitItsField(String method) {
        String named = method.contains("double") ? "changed(double)" : "changed()";

        compileDoor("@ReplicatedUsing(\"changed\") float angle;" + method)
                .failsWith(
                        "changed(",
                        "[OnRep.WrongSignature] " + named
                                + " does not fit field angle. Declare it as:\n    void changed(float previous) { }");
    }

    @Test
    void callbackMustBeUnambiguous() {
        compileDoor("@ReplicatedUsing(\"changed\") int angle; void changed() {} void changed(int previous) {}")
                .failsWith(
                        "angle",
                        "[OnRep.AmbiguousCallback] Field angle could call changed with or without its previous value. Remove or rename one of the two methods.");
    }
}
