package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.spi.Property;
import dev.onrep.spi.ReplicationTable;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InheritanceTest {
    private static final String CREATURE = """
            package lib;
            @NetClass public abstract class Creature extends Actor {
                @Replicated private int health;
                @Server(withValidation = true) protected abstract void jump(float height);
                protected boolean jump_Validate(float height) { return height < 2; }
                protected void jump_Implementation(float height) {}
                protected void onRepAnything() {}
            }
            """;

    @TempDir
    Path directory;

    @Test
    void subclassRoutesCallsOfAParentInAnotherJar() throws Exception {
        Outcome library = compile(CREATURE);

        Outcome game = new Javac().against(library.jarIn(directory)).run("""
                @NetClass abstract class Hero extends lib.Creature {
                    @ReplicatedUsing("onRepAnything") int mana;
                    @Override protected boolean jump_Validate(float height) { return height < 9; }
                }
                """);

        assertThat(game.source("game.Hero_Net")).contains("Creature_Replication.jump_Route(this, ");
        ReplicationTable<?> table = game.table("game.Hero_Replication", library);
        assertThat(table.properties()).map(Property::name).containsExactly("mana");
        assertThat(table.rpcs()).isEmpty();
    }

    @Test
    void publicClassMayInheritFromAPackagePrivateOneElsewhere() {
        Outcome outcome = compile(
                CREATURE.replace("public abstract class", "abstract class"),
                "package lib; public abstract class Biped extends Creature { protected Biped() {} }",
                "@NetClass abstract class Hero extends lib.Biped {}");

        assertThat(outcome.source("game.Hero_Net")).contains("Creature_Replication.jump_Route(this, height)");
    }

    @Test
    void parentBuiltWithoutTheProcessorIsAnError() throws IOException {
        Path jar = new Javac().withoutProcessor().run(CREATURE).jarIn(directory);

        new Javac()
                .against(jar)
                .run("@NetClass abstract class Hero extends lib.Creature {}")
                .failsWith(
                        "class Hero",
                        "[OnRep.MissingParentTable] lib.Creature is a @NetClass, but its table Creature_Replication is missing, so its members would not replicate. Compile it with the OnRep processor.");
    }

    @Test
    void packagePrivateCallFromAnotherPackageIsAnError() {
        compile(
                        CREATURE.replace("protected abstract", "abstract"),
                        "@NetClass abstract class Hero extends lib.Creature {}")
                .failsWith(
                        "class Hero",
                        "[OnRep.NotOverridable] Hero cannot override jump(float), which is package-private in lib.Creature. Make it protected there.");
    }

    @Test
    void packagePrivateValidateFromAnotherJarIsAnError() throws IOException {
        Path jar = compile(CREATURE.replace("protected boolean", "boolean")).jarIn(directory);

        new Javac()
                .against(jar)
                .run("@NetClass abstract class Hero extends lib.Creature {}")
                .failsWith(
                        "class Hero",
                        "[OnRep.NotOverridable] Hero cannot override jump_Validate(float), which is package-private in lib.Creature. Make it protected there.");
    }

    @Test
    void redeclaringAPrivateValidateIsAnError() {
        compile(
                        CREATURE.replace("protected boolean", "private boolean"),
                        "@NetClass abstract class Hero extends lib.Creature { boolean jump_Validate(float h) { return false; } }")
                .failsWith(
                        "jump_Validate",
                        "[OnRep.NotOverridable] Hero cannot override jump_Validate(float), which is private in lib.Creature. Make it protected there.");
    }

    @Test
    void overridingTheCallItselfIsAnError() {
        compile(CREATURE, "@NetClass abstract class Hero extends lib.Creature { protected void jump(float h) {} }")
                .failsWith(
                        "jump(",
                        "[OnRep.OverriddenRpc] jump(float) overrides a remote call of Creature, which only generated code may do. Override jump_Implementation instead.");
    }

    @Test
    void overloadingAnInheritedCallIsAnError() {
        compile(
                        CREATURE,
                        "@NetClass abstract class Hero extends lib.Creature { @Server abstract void jump(); void jump_Implementation() {} }")
                .failsWith(
                        "jump(",
                        "[OnRep.OverloadedRpc] @Server method jump() shares its name with another remote call of Creature, and peers tell calls apart by name. Rename one.");
    }

    @Test
    void concreteSubclassIsAnError() {
        compile(CREATURE, "@NetClass class Hero extends lib.Creature {}")
                .failsWith(
                        "class Hero",
                        "[OnRep.ConcreteClass] Hero has the remote call jump(float), which a generated subclass must route. Make the class abstract.");
    }

    @Test
    void inheritedCallWithAHiddenParameterTypeIsAnError() {
        compile("""
                package lib;
                @NetClass public abstract class Creature extends Actor {
                    enum Gait { WALK }
                    @Client protected abstract void move(Gait gait);
                    protected void move_Implementation(Gait gait) {}
                }
                """, "@NetClass abstract class Hero extends lib.Creature {}")
                .failsWith(
                        "class Hero",
                        "[OnRep.InaccessibleType] The inherited @Client method move(Creature.Gait) uses lib.Creature.Gait, which generated code in the package of Hero cannot name. Make it public, or in the same package at least not private.");
    }
}
