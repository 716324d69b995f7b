package dev.onrep;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ImportRulesTest {
    private static final JavaClasses RUNTIME = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/onrep/processor/"))
            .importPackages("dev.onrep");

    @ParameterizedTest
    @CsvSource({
        "internal.server, internal.client",
        "internal.client, internal.server",
        "internal.state,  internal.server internal.client",
        "internal.link,   internal.server internal.client internal.state",
        "internal.motion, internal.server internal.client internal.state internal.link spi wire",
        "internal.profile, internal.server internal.client",
        "spi,             internal..",
        "wire,            internal.. spi transport",
        "transport,       internal.. spi wire",
        "internal.probe,  internal.server internal.client internal.state internal.link",
    })
    void layerImportsOnlyThoseBelowIt(String layer, String above) {
        String[] forbidden = Stream.concat(
                        Stream.of("dev.onrep"), Stream.of(above.split(" ")).map(name -> "dev.onrep." + name))
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.onrep." + layer)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(RUNTIME);
    }

    @Test
    void nothingTouchesASocket() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.nio.channels..", "io.netty..")
                .check(RUNTIME);
    }

    @Test
    void onlyTheLoopReadsAClockAndNothingStartsAThread() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Lifecycle")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(RUNTIME);
        noClasses()
                .should()
                .callMethod(Thread.class, "start")
                .orShould()
                .dependOnClassesThat()
                .haveSimpleName("Executors")
                .check(RUNTIME);
    }
}
