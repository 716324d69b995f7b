package dev.onrep.processor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final String MODEL = "dev.onrep.processor.model";
    private static final String READ = "dev.onrep.processor.read";
    private static final String WRITE = "dev.onrep.processor.write";
    private static final JavaClasses PROCESSOR = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.onrep.processor");

    @Test
    void modelIsPlainJava() {
        assertUsesOnly(MODEL);
    }

    @Test
    void readingKnowsNothingOfWriting() {
        assertUsesOnly(
                READ, MODEL, "javax.lang.model..", "javax.annotation.processing", "javax.tools", "org.objectweb.asm");
    }

    @Test
    void writingKnowsNothingOfReading() {
        // JavaPoet takes its modifiers from javax.lang.model.element.
        assertUsesOnly(WRITE, MODEL, "com.palantir.javapoet", "javax.lang.model.element");
    }

    private static void assertUsesOnly(String layer, String... others) {
        String[] allowed = Stream.concat(Stream.of(layer, "java..", "org.jspecify.annotations"), Stream.of(others))
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(layer)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PROCESSOR);
    }
}
