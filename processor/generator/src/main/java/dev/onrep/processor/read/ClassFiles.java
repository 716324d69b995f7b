package dev.onrep.processor.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javax.annotation.processing.Filer;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * Reads the annotations on types from class files. javac shows them to processors only from version 22 on, and before that a
 * {@code @Nullable} in a jar, or in a class that an incremental build did not touch, would seem not to be there.
 */
final class ClassFiles {
    private static final int SHOWN_FROM_JDK = 22;

    private final Filer filer;
    private final Elements elements;

    ClassFiles(Filer filer, Elements elements) {
        this.filer = filer;
        this.elements = elements;
    }

    /** Hands over the place, as {@link NullMarks} names it, and the name of each annotation. */
    void readTypeAnnotations(TypeElement type, BiConsumer<String, String> found) {
        if (Runtime.version().feature() < SHOWN_FROM_JDK) {
            find(type).ifPresent(file -> file.accept(new Visitor(found), ClassReader.SKIP_CODE));
        }
    }

    private Optional<ClassReader> find(TypeElement type) {
        ModuleElement module = elements.getModuleOf(type);
        List<StandardLocation> locations = module == null || module.isUnnamed()
                ? List.of(StandardLocation.CLASS_PATH)
                : List.of(
                        StandardLocation.CLASS_OUTPUT,
                        StandardLocation.PATCH_MODULE_PATH,
                        StandardLocation.MODULE_PATH);
        String binaryName = elements.getBinaryName(type).toString();
        String file = binaryName.substring(binaryName.lastIndexOf('.') + 1) + ".class";
        for (StandardLocation location : locations) {
            String folder = (module == null || module.isUnnamed() ? "" : module.getQualifiedName() + "/")
                    + Mirrors.packageOf(type);
            try (InputStream in = filer.getResource(location, folder, file).openInputStream()) {
                return Optional.of(new ClassReader(in));
            } catch (IOException | RuntimeException ignored) {
                // Compilers say in many ways that a location lacks a file. A class from source is in none.
            }
        }
        return Optional.empty();
    }

    private static final class Visitor extends ClassVisitor {
        private final BiConsumer<String, String> found;

        Visitor(BiConsumer<String, String> found) {
            super(Opcodes.ASM9);
            this.found = found;
        }

        @Override
        public @Nullable AnnotationVisitor visitTypeAnnotation(
                int target, @Nullable TypePath path, String annotation, boolean visible) {
            TypeReference on = new TypeReference(target);
            if (on.getSort() == TypeReference.CLASS_TYPE_PARAMETER_BOUND) {
                report(NullMarks.bound(on.getTypeParameterIndex()), path, annotation);
            } else if (on.getSort() == TypeReference.CLASS_EXTENDS && on.getSuperTypeIndex() == -1) {
                report(NullMarks.SUPERCLASS, path, annotation);
            }
            return null;
        }

        @Override
        public FieldVisitor visitField(int access, String name, String type, String signature, Object value) {
            return new FieldVisitor(api) {
                @Override
                public @Nullable AnnotationVisitor visitTypeAnnotation(
                        int target, @Nullable TypePath path, String annotation, boolean visible) {
                    report(NullMarks.member(name), path, annotation);
                    return null;
                }
            };
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            return new MethodVisitor(api) {
                @Override
                public @Nullable AnnotationVisitor visitTypeAnnotation(
                        int target, @Nullable TypePath path, String annotation, boolean visible) {
                    TypeReference on = new TypeReference(target);
                    // A call is abstract, which tells it from an overload with a body.
                    if (on.getSort() == TypeReference.METHOD_FORMAL_PARAMETER && (access & Opcodes.ACC_ABSTRACT) != 0) {
                        report(NullMarks.parameter(name, on.getFormalParameterIndex()), path, annotation);
                    }
                    return null;
                }
            };
        }

        /** A dot in a path steps from a class to its inner class, which is no step between values. */
        private void report(String declaration, @Nullable TypePath path, String annotation) {
            found.accept(
                    declaration + (path == null ? "" : path.toString().replace(".", "")),
                    Type.getType(annotation).getClassName());
        }
    }
}
