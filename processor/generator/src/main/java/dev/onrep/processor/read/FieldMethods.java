package dev.onrep.processor.read;

import dev.onrep.processor.model.ClassRef;
import dev.onrep.processor.model.Conversion;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.JavaType;
import dev.onrep.processor.model.MethodRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Finds the methods that a field's annotation names. An empty result means that a fault was reported. */
final class FieldMethods {
    /** A callback, and the type of its parameter if it takes a collection's changes. */
    record Callback(MethodRef method, Optional<JavaType> changes) {}

    private static final JavaType VIEWER = new JavaType.Declared(inRuntime("PlayerController"), List.of());
    private static final Map<Encoding.Container.Kind, ClassRef> CHANGES = Map.of(
            Encoding.Container.Kind.LIST, inRuntime("ListChanges"),
            Encoding.Container.Kind.SET, inRuntime("SetChanges"),
            Encoding.Container.Kind.MAP, inRuntime("MapChanges"));

    private final Methods methods;
    private final List<Report> reports;

    FieldMethods(Methods methods, List<Report> reports) {
        this.methods = methods;
        this.reports = reports;
    }

    Optional<Callback> callback(VariableElement field, Encoding encoding, String name) {
        Optional<JavaType.Declared> changes = changesOf(encoding.onWire());
        Optional<ExecutableElement> withChanges = changes.flatMap(type ->
                methods.taking(name, List.of(type)).or(() -> methods.alike(name, List.of(type.withoutWildcards()))));
        List<ExecutableElement> found = Stream.of(
                        methods.find(name, List.of()), methods.find(name, List.of(field.asType())), withChanges)
                .flatMap(Optional::stream)
                .toList();
        if (found.size() > 1) {
            String ways = "with or without its " + (withChanges.isPresent() ? "changes" : "previous value");
            reports.add(Problem.AMBIGUOUS_CALLBACK.at(field, field.getSimpleName(), name, ways));
            return Optional.empty();
        }
        if (!found.isEmpty() && Methods.fits(found.get(0), TypeKind.VOID)) {
            if (withChanges.isEmpty() && !found.get(0).getParameters().isEmpty() && onlyFills(encoding)) {
                reports.add(Problem.ADAPTER_ONLY_FILLS.at(
                        field, "The previous value of " + field.getSimpleName(), Spelling.of(encoding.type())));
            }
            return Optional.of(new Callback(
                    methods.refer(found.get(0)),
                    withChanges.map(method ->
                            Mirrors.typeOf(methods.parametersOf(method).get(0)))));
        }
        Optional<ExecutableElement> near =
                Stream.concat(found.stream(), methods.named(name).stream()).findFirst();
        boolean wantsChanges = near.filter(FieldMethods::takesChanges).isPresent();
        String parameter = changes.filter(type -> wantsChanges)
                .map(type -> Spelling.of(type) + " changes")
                .orElse(Spelling.of(field.asType()) + " previous");
        String paste = "void " + name + "(" + parameter + ") { }";
        if (wantsChanges && found.isEmpty()) {
            reports.add(Problem.CHANGES_MISMATCH.at(
                    methods.isOwn(near.get()) ? near.get() : field,
                    Spelling.of(near.get()),
                    field.getSimpleName(),
                    Spelling.of(encoding.onWire().type()),
                    paste));
        } else {
            refuse(field, near, Problem.MISSING_CALLBACK, name, paste);
        }
        return Optional.empty();
    }

    Optional<MethodRef> visibleIf(VariableElement field, String name) {
        Optional<ExecutableElement> found = methods.taking(name, List.of(VIEWER));
        if (found.isPresent() && Methods.fits(found.get(), TypeKind.BOOLEAN)) {
            return found.map(methods::refer);
        }
        refuse(
                field,
                found.or(() -> methods.named(name).stream().findFirst()),
                Problem.MISSING_VISIBLE_IF,
                name,
                "boolean " + name + "(PlayerController viewer) { return false; }");
        return Optional.empty();
    }

    private void refuse(
            VariableElement field, Optional<ExecutableElement> near, Problem missing, String name, String paste) {
        reports.add(near.map(method -> Problem.WRONG_SIGNATURE.at(
                        methods.isOwn(method) ? method : field,
                        Spelling.of(method),
                        "field " + field.getSimpleName(),
                        paste))
                .orElseGet(() ->
                        missing.at(field, field.getSimpleName(), NearNames.suggest(name, methods.names()), paste)));
    }

    private static Optional<JavaType.Declared> changesOf(Encoding encoding) {
        return encoding instanceof Encoding.Container container
                ? Optional.ofNullable(CHANGES.get(container.kind()))
                        .map(name -> new JavaType.Declared(
                                name,
                                container.parts().stream().map(Encoding::type).toList()))
                : Optional.empty();
    }

    private static boolean onlyFills(Encoding encoding) {
        return encoding instanceof Encoding.Adapted adapted
                && adapted.conversion() instanceof Conversion.Methods adapter
                && !adapter.creates();
    }

    private static boolean takesChanges(ExecutableElement method) {
        return method.getParameters().size() == 1
                && Mirrors.typeOf(method.getParameters().get(0).asType()) instanceof JavaType.Declared declared
                && CHANGES.containsValue(declared.name());
    }

    private static ClassRef inRuntime(String name) {
        return new ClassRef("dev.onrep", List.of(name));
    }
}
