package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static dev.onrep.processor.Javac.compileDoor;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallErrorsTest {
    @Test
    void missingImplementationPrintsTheMethodToPaste() {
        String call = "@Server abstract void open(int force);";
        String paste = "protected void open_Implementation(int force) { }";

        compileDoor(call)
                .failsWith(
                        "open(",
                        "[OnRep.MissingImplementation] @Server method open(int) has no body to run. Add:\n    "
                                + paste);
        compileDoor(call + paste).succeeds();
    }

    @Test
    void missingValidatePrintsTheMethodToPaste() {
        String call =
                "@Server(withValidation = true) abstract void open(String key); void open_Implementation(String key) {}";
        String paste = "protected boolean open_Validate(String key) { return true; }";

        compileDoor(call)
                .failsWith(
                        "open(",
                        "[OnRep.MissingValidate] @Server method open(String) asks for validation, but has no check to run. Add:\n    "
                                + paste);
        compileDoor(call + paste).succeeds();
    }

    @Test
    void methodToPasteIsPublicWhereTheRpcInterfaceNeedsIt() {
        compile("@NetClass abstract class Door extends Actor implements Door_Rpcs { @Client abstract void ring(); }")
                .reports(
                        "ring(",
                        "[OnRep.MissingImplementation] @Client method ring() has no body to run. Add:\n    public void ring_Implementation() { }");
    }

    @Test
    void implementationMustTakeTheSameParameters() {
        compileDoor("@Server abstract void open(int force); void open_Implementation(long force) {}")
                .failsWith(
                        "open_Implementation",
                        "[OnRep.WrongSignature] open_Implementation(long) does not fit @Server method open(int). Declare it as:\n    protected void open_Implementation(int force) { }");
    }

    @Test
    void validateMustReturnBoolean() {
        compileDoor(
                        "@Server(withValidation = true) abstract void open(); void open_Implementation() {} void open_Validate() {}")
                .failsWith(
                        "open_Validate",
                        "[OnRep.WrongSignature] open_Validate() does not fit @Server method open(). Declare it as:\n    protected boolean open_Validate() { return true; }");
    }

    @Test
    void validateThatWouldNeverRunIsAnError() {
        compileDoor(
                        "@Server abstract void open(); void open_Implementation() {} boolean open_Validate() { return false; }")
                .failsWith(
                        "open_Validate",
                        "[OnRep.UnusedValidate] open_Validate() would never run. Declare open with @Server(withValidation = true), or remove the check.");
    }

    @Test
    void callMustBeAbstract() {
        compileDoor("@NetMulticast void slam() {}")
                .failsWith(
                        "slam",
                        "[OnRep.RpcNotAbstract] @NetMulticast method slam() has a body, so calling it would send nothing. Make it abstract, and move the body to slam_Implementation.");
    }

    @Test
    void callMustReturnVoid() {
        compileDoor("@Server abstract boolean open();")
                .failsWith(
                        "open",
                        "[OnRep.RpcReturnsValue] @Server method open() returns boolean, but its caller does not wait. Return void, or from a reliable call a CompletableFuture that names its value's class.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "@Server | [OnRep.UnreliableResult] @Server method open() has a result, which would never come if the call were lost. Add reliable = true.",
                "@Server(predicted = true) | [OnRep.UnanswerableCall] @Server method open() has a result, but a predicted call runs many times, so there is no one answer. Return void, and answer with a replicated field or another call.",
                "@NetMulticast(reliable = true) | [OnRep.UnanswerableCall] @NetMulticast method open() has a result, but a multicast runs on many sides, so there is no one answer. Return void, and answer with a replicated field or another call.",
                "@Client(reliable = true) | [OnRep.MissingImplementation] @Client method open() has no body to run. Add:\\n    protected String open_Implementation() { ... }"
            })
    void resultNeedsOneReliableAnswer(String mark, String message) {
        compileDoor(mark + " abstract java.util.concurrent.CompletableFuture<String> open();")
                .failsWith("open", message.replace("\\n", "\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "void open_Implementation() {}",
                "int open_Implementation() { return 0; }",
                "java.util.concurrent.CompletionStage<Long> open_Implementation() { return null; }"
            })
    void implementationMustGiveTheResult(String implementation) {
        compileDoor("@Server(reliable = true) abstract java.util.concurrent.CompletableFuture<String> open();\n"
                        + implementation)
                .failsWith(
                        "open_Implementation",
                        "[OnRep.WrongSignature] open_Implementation() does not fit @Server method open(). Declare it as:\n    protected String open_Implementation() { ... }");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "background = true | Add reliable = true",
                "background = true, predicted = true | Remove predicted or background"
            })
    void backgroundCallIsReliableAndNotPredicted(String settings, String cure) {
        compileDoor("@Server(" + settings + ") abstract void open();")
                .failsWith(
                        "open",
                        "[OnRep.InvalidBackground] @Server method open() is a background call, which must be reliable and cannot be predicted. "
                                + cure + ".");
    }

    @Test
    void callCannotBeGeneric() {
        compileDoor("@Server abstract <T> void put(T item);")
                .failsWith(
                        "put",
                        "[OnRep.GenericRpc] @Server method put(T) has type parameters, which its receiver could not know. Remove them.");
    }

    @Test
    void rateMustBeAboveZero() {
        compileDoor("@Server(maxPerSecond = 0) abstract void open(); void open_Implementation() {}")
                .failsWith(
                        "open(",
                        "[OnRep.InvalidRate] @Server method open() has a maxPerSecond of 0.0, so it could never run. Give a rate above zero, or leave it out.");
    }

    @Test
    void predictedCallCannotSayThatItIsUnreliable() {
        String body = " abstract void open(); void open_Implementation() {}";
        compileDoor("@Server(predicted = true, reliable = false)" + body)
                .failsWith(
                        "open(",
                        "[OnRep.UnreliablePrediction] @Server method open() is predicted, so the server must get every call. Remove reliable = false.");
        compileDoor("@Server(predicted = true, reliable = true)" + body).succeeds();
        compileDoor("@Server(predicted = true)" + body).succeeds();
    }

    @Test
    void gameModeCannotPredict() {
        compile(
                        "@NetClass abstract class Door extends dev.onrep.GameMode { @Server(predicted = true) abstract void open(); void open_Implementation() {} }")
                .failsWith(
                        "open(",
                        "[OnRep.UnpredictableClass] @Server method open() is predicted, but Door is a GameMode, which no client holds. Move the call to a pawn or a PlayerController.");
    }

    @Test
    void callCannotBeOverloaded() {
        compileDoor(
                        "@Server abstract void open(); void open_Implementation() {} @Server abstract void open(int force);")
                .failsWith(
                        "open(int",
                        "[OnRep.OverloadedRpc] @Server method open(int) shares its name with another remote call of Door, and peers tell calls apart by name. Rename one.");
    }

    @Test
    void callHasOneDirection() {
        compileDoor("@Server @Client abstract void open();")
                .failsWith("open", "[OnRep.ConflictingAnnotations] open() has both @Server and @Client. Keep one.");
    }
}
