package dev.onrep;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the runtime in pieces that a newcomer can take in one at a time. */
final class LayoutTest {
    private static final JavaClasses RUNTIME = ImportRulesTest.RUNTIME;

    @Test
    void frontPackageHasAtMostADozenHiddenClasses() {
        assertThat(files().filter(type -> type.getPackageName().equals("dev.onrep")
                        && !type.getModifiers().contains(JavaModifier.PUBLIC)))
                .hasSizeBetween(1, 12);
    }

    @Test
    void noInternalFolderHasMoreThan25Files() {
        Map<String, Long> counts =
                internalFiles().collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

        assertThat(counts)
                .isNotEmpty()
                .allSatisfy((folder, count) -> assertThat(count).as(folder).isLessThanOrEqualTo(25));
    }

    @Test
    void noCycleHasMoreThan12InternalClasses() {
        Map<JavaClass, Set<JavaClass>> uses = new HashMap<>();
        for (JavaClass type : RUNTIME) {
            type.getDirectDependenciesFromSelf()
                    .forEach(use -> uses.computeIfAbsent(fileOf(type), key -> new HashSet<>())
                            .add(fileOf(use.getTargetClass().getBaseComponentType())));
        }
        Map<JavaClass, Set<JavaClass>> reaches =
                internalFiles().collect(Collectors.toMap(type -> type, type -> reachedFrom(type, uses)));

        assertThat(reaches)
                .allSatisfy((type, reached) -> assertThat(reached)
                        .filteredOn(
                                other -> reaches.getOrDefault(other, Set.of()).contains(type))
                        .hasSizeLessThanOrEqualTo(12));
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

    private static Set<JavaClass> reachedFrom(JavaClass start, Map<JavaClass, Set<JavaClass>> uses) {
        Set<JavaClass> reached = new HashSet<>();
        for (Deque<JavaClass> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
            uses.getOrDefault(open.pop(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(open::push);
        }
        return reached;
    }

    private static JavaClass fileOf(JavaClass type) {
        return type.getEnclosingClass().map(LayoutTest::fileOf).orElse(type);
    }

    private static Stream<JavaClass> internalFiles() {
        return files().filter(type -> type.getPackageName().startsWith("dev.onrep.internal"));
    }

    private static Stream<JavaClass> files() {
        return RUNTIME.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"));
    }
}
