package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;

import org.junit.jupiter.api.Test;

class ClassErrorsTest {
    @Test
    void netClassMustBeAnActor() {
        compile("@NetClass class Door {}")
                .failsWith(
                        "class Door",
                        "[OnRep.NotAnActor] Door is not an actor, so nothing in it can replicate. Make it a class that extends dev.onrep.Actor or ActorComponent.");
    }

    @Test
    void interfaceCannotDeclareCalls() {
        compile("interface Openable { @Server void open(); }")
                .failsWith(
                        "interface Openable",
                        "[OnRep.NotAnActor] Openable is not an actor, so nothing in it can replicate. Make it a class that extends dev.onrep.Actor or ActorComponent.");
    }

    @Test
    void forgottenNetClassIsAnError() {
        compile("class Door extends Actor { @Replicated int angle; }")
                .failsWith(
                        "class Door",
                        "[OnRep.MissingNetClass] Door has replicated members, but no code would be generated for them. Annotate it with @NetClass.");
    }

    @Test
    void classCannotBePrivate() {
        compile("class House { private static class Hall { @NetClass static class Door extends Actor {} } }")
                .failsWith(
                        "class Door",
                        "[OnRep.PrivateClass] Generated code cannot name Door, because Hall is private. Remove the private modifier.");
    }

    @Test
    void classCannotBeInner() {
        compile("class House { @NetClass class Door extends Actor {} }")
                .failsWith(
                        "class Door",
                        "[OnRep.InnerClass] Door needs an enclosing instance, which a client would not have. Make it static.");
    }

    @Test
    void twoClassesCannotShareATableName() {
        compile(
                        "class House { @NetClass static class Door extends Actor {} }",
                        "@NetClass class House_Door extends Actor {}")
                .reports(
                        "class House_Door",
                        "[OnRep.NameCollision] The class game.House_Door_Replication, generated for game.House_Door, would have the name of another class. Rename one of them.");
    }
}
