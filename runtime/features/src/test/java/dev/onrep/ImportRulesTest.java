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
        "internal.diagnose,        world server server.change server.interest server.send server.session link state base",
        "internal.rewind,          prediction smoothing attachment motion world server state base",
        "internal.prediction,      component smoothing motion world server server.change server.send server.session client link state base",
        "internal.smoothing,       attachment motion world server client state base",
        "internal.attachment,      motion world state base",
        "internal.motion,          world client state",
        "internal.component,       world server server.change client state base",
        "internal.collection,      server.change client state base",
        "internal.callback,        world server state base",
        "internal.visibility,      server server.change state",
        "internal.distance,        server.interest base",
        "internal.result,          call state base",
        "internal.reconnect,       server.session client link state base",
        "internal.profile,         background measure link state base",
        "internal.background,      call measure link state base",
        "internal.probe,",
        "internal.peer,",
        "internal.world,           server server.change server.interest server.send server.session client call state base",
        "internal.server.session,  server server.change server.send call measure state link base",
        "internal.server.send,     server server.change server.interest call measure state link base",
        "internal.server.interest, server server.change state base",
        "internal.server.change,   server state base",
        "internal.server,          call measure state link base",
        "internal.call,            measure state link base",
        "internal.client,          call measure state link base",
        "internal.measure,         state link base",
        "internal.state,           base",
        "internal.link,            base",
        "internal.base,",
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
