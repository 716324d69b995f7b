package dev.onrep;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.collection.EditHistory;
import dev.onrep.internal.server.change.ActorEvents;
import dev.onrep.internal.server.change.ChangeScanner;
import dev.onrep.internal.server.change.PreReplication;
import dev.onrep.internal.server.visibility.VisibilityGate;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the runtime to the rules in {@code docs/internals/contributing.md}. */
final class ArchitectureTest {
    static final JavaClasses RUNTIME = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/onrep/processor/"))
            .importPackages("dev.onrep");

    /** From the top. A package may use those below it, and its own subpackages if they are not listed. */
    private static final List<String> LAYERS = List.of(
            "probe",
            "diagnose",
            "stage",
            "sample",
            "loop",
            "session",
            "client",
            "server",
            "server.send",
            "server.interest",
            "server.channel",
            "server.visibility",
            "server.change",
            "prediction",
            "replica",
            "world",
            "rpc",
            "motion",
            "measure",
            "state",
            "collection",
            "protocol",
            "link",
            "schema",
            "peer",
            "base",
            "platform");

    @Test
    void eachPackageUsesOnlyTheLayersBelowIt() {
        assertThat(RUNTIME.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> isInternal(use.getOriginClass()) && isInternal(use.getTargetClass()))
                .isNotEmpty()
                .filteredOn(use -> layerOf(use.getOriginClass()) > layerOf(use.getTargetClass()))
                .isEmpty();
        noClasses()
                .that()
                .resideInAnyPackage("dev.onrep.spi", "dev.onrep.wire", "dev.onrep.codec", "dev.onrep.transport")
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.onrep", "dev.onrep.internal..")
                        .and(resideOutsideOfPackage("dev.onrep.internal.platform")))
                .check(RUNTIME);
    }

    @Test
    void internalsKnowNoModuleAndModulesDoNotUseTheTestKitsProbe() {
        noClasses()
                .that()
                .resideInAPackage("dev.onrep.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.onrep.spi.module")
                .check(RUNTIME);
        noClasses()
                .that()
                .resideInAPackage("dev.onrep.spi.module")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.onrep.internal.probe")
                .check(RUNTIME);
    }

    @Test
    void internalsCallNothingOfThePublicApiButItsValueTypes() {
        assertThat(RUNTIME.stream()
                        .filter(ArchitectureTest::isInternal)
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .map(JavaAccess::getTargetOwner))
                .filteredOn(target -> target.getPackageName().equals("dev.onrep"))
                .isNotEmpty()
                .allMatch(target -> target.isEnum() || target.isRecord());
    }

    /** All game code is reached through the world or the guard, and only the classes named here write a row. */
    @Test
    void sendingCanNeitherRunGameCodeNorWriteARow() {
        noClasses()
                .that()
                .resideInAPackage("dev.onrep.internal.server.send")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.onrep.internal.world..", "dev.onrep.internal.server.interest")
                                .or(belongToAnyOf(
                                        Guard.class,
                                        Faults.class,
                                        VisibilityGate.class,
                                        ChangeScanner.class,
                                        ActorEvents.class,
                                        PreReplication.class,
                                        FieldValues.class,
                                        ChangeDetector.class,
                                        EditHistory.class,
                                        ReplicationTable.class,
                                        Encoder.class,
                                        Decoder.class)))
                .check(RUNTIME);
    }

    /** The blocks in {@code Words} are around method handles that run no game code. */
    @Test
    void onlyTheGuardCatchesEverything() throws IOException {
        Pattern catchesErrors =
                Pattern.compile("catch \\([^)]*\\b(Throwable|Error|AssertionError|StackOverflowError)\\b");
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (catchesErrors.matcher(Files.readString(file)).find()) {
                    found.add(file.getFileName().toString());
                }
            }
        }
        assertThat(found).containsExactlyInAnyOrder("Guard.java", "Words.java");
    }

    /** Each transport implements the first. The others are observers, which keep the profiler out of the code that it measures. */
    @Test
    void noInternalInterfaceHasOneImplementation() {
        assertThat(RUNTIME.stream()
                        .filter(type -> isInternal(type)
                                && type.isInterface()
                                && !type.isAnnotation()
                                && !type.getSimpleName().equals("package-info")
                                && !type.isAnnotatedWith(FunctionalInterface.class))
                        .filter(type -> type.getAllSubclasses().stream()
                                        .filter(each -> !each.isInterface())
                                        .count()
                                < 2)
                        .map(JavaClass::getSimpleName))
                .containsExactlyInAnyOrder("DatagramSender", "Instruments", "Meter", "Writes");
    }

    @Test
    void noFieldIsWrittenFromAnotherPackage() {
        assertThat(RUNTIME.stream()
                        .flatMap(type -> type.getFieldAccessesFromSelf().stream())
                        .filter(access -> access.getAccessType() == JavaFieldAccess.AccessType.SET))
                .isNotEmpty()
                .allMatch(write -> write.getOriginOwner()
                        .getPackageName()
                        .equals(write.getTargetOwner().getPackageName()));
    }

    @Test
    void nothingTouchesASocket() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.nio.channels..", "io.netty..")
                .check(RUNTIME);
    }

    /** No world ticks a query, so the poller has a thread and a clock for that. */
    @Test
    void onlyTheLoopAndThePollerReadAClockAndOnlyThePollerStartsAThread() {
        noClasses()
                .that()
                .doNotHaveSimpleName("TickLoop")
                .and()
                .doNotHaveSimpleName("Poller")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(RUNTIME);
        noClasses()
                .that()
                .doNotHaveSimpleName("Poller")
                .should()
                .callMethod(Thread.class, "start")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*(\\.Executors|PoolExecutor)")
                .check(RUNTIME);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith("dev.onrep.internal.");
    }

    private static int layerOf(JavaClass type) {
        String name = type.getPackageName().substring("dev.onrep.internal.".length());
        int layer = LAYERS.indexOf(LAYERS.contains(name) ? name : name.split("\\.", -1)[0]);
        assertThat(layer).as("the layer of %s", type.getName()).isNotNegative();
        return layer;
    }
}
