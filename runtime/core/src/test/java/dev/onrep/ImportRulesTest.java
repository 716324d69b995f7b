package dev.onrep;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ImportRulesTest {
    static final JavaClasses RUNTIME = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/onrep/processor/"))
            .importPackages("dev.onrep");

    @ParameterizedTest
    @CsvSource({
        "internal.diagnose,        world server server.change server.send server.session link state base",
        "internal.world,           server server.change server.interest server.send server.session client call motion state base",
        "internal.server.session,  server server.change server.send call motion profile state link base",
        "internal.server.send,     server server.change server.interest call profile state link base",
        "internal.server.interest, server server.change state base",
        "internal.server.change,   server state collection base",
        "internal.server,          call profile state link base",
        "internal.call,            profile state link base",
        "internal.client,          call profile motion state collection link base",
        "internal.profile,         state link base",
        "internal.state,           collection base",
        "internal.collection,      base",
        "internal.link,            base",
        "internal.motion,",
        "internal.base,",
        "internal.probe,",
        "internal.peer,",
        "internal.platform,",
        "spi,",
        "wire,",
        "transport,",
    })
    void packageUsesNeitherTheFrontNorOtherInternalsThan(String name, String allowed) {
        String[] usable = Stream.concat(
                        Stream.of("dev.onrep." + name, "dev.onrep.internal.platform"),
                        Stream.ofNullable(allowed)
                                .flatMap(names -> Stream.of(names.split(" ")))
                                .map(each -> "dev.onrep.internal." + each))
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.onrep." + name)
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.onrep", "dev.onrep.internal..").and(resideOutsideOfPackages(usable)))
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
                .doNotHaveSimpleName("TickLoop")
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
