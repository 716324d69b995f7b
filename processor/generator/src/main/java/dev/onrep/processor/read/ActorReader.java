package dev.onrep.processor.read;

import dev.onrep.processor.model.ActorClass;
import dev.onrep.processor.model.Creation;
import dev.onrep.processor.model.Declaration;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.Member;
import dev.onrep.processor.model.RemoteCall;
import dev.onrep.processor.model.ReplicatedField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Reads one class into the model. Its faults come back as values, so they touch no other class. */
public final class ActorReader {
    private final Types types;
    private final DeclarationReader declarations;

    /** Takes a test for whether a class is part of this compilation, so that its table is yet to come. */
    public ActorReader(ProcessingEnvironment environment, Predicate<TypeElement> compiledNow) {
        this.types = environment.getTypeUtils();
        this.declarations = new DeclarationReader(environment.getElementUtils(), compiledNow);
    }

    /** Throws {@link UnresolvedException} if the class must wait for a later round. */
    public Reading read(TypeElement actor) {
        Declaration declaration = declarations.read(actor);
        List<Report> reports = new ArrayList<>(declarations.check(actor));
        if (!Lineage.isActor(actor)) {
            return new Reading(declaration, List.of(), Optional.empty(), reports);
        }
        Methods methods = new Methods(types, actor);
        EncodingReader encodings = new EncodingReader(types, actor, reports);
        CallReader callReader = new CallReader(methods, encodings, reports);

        List<ReplicatedField> fields = new FieldReader(methods, encodings, reports).read(actor);
        List<RemoteCall> calls = callReader.read(actor);
        Map<Encoding.Struct, List<Member>> structs = encodings.finish();
        List<CallDeclaration> allCalls = callsWithInherited(actor);
        new InheritanceCheck(types, actor, methods, reports).check(allCalls);
        reports.addAll(unusedOptions(actor));

        Optional<ActorClass> model = reports.isEmpty()
                ? Optional.of(new ActorClass(declaration, fields, calls, structs, creation(actor, methods, allCalls)))
                : Optional.empty();
        return new Reading(declaration, callReader.signatures(), model, List.copyOf(reports));
    }

    /** {@return the classes of a round that are a {@code @NetClass} or have members that need them to be} */
    public static Set<TypeElement> candidates(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Set<TypeElement> found = new TreeSet<>(
                Comparator.comparing(type -> type.getQualifiedName().toString()));
        for (TypeElement annotation : annotations) {
            for (Element element : round.getElementsAnnotatedWith(annotation)) {
                if (Mark.NET_CLASS.is(annotation)) {
                    found.add((TypeElement) element);
                } else if (!Mark.QUANTIZED.is(annotation)
                        && element.getEnclosingElement() instanceof TypeElement owner) {
                    found.add(owner);
                }
            }
        }
        return found;
    }

    private static List<CallDeclaration> callsWithInherited(TypeElement actor) {
        List<CallDeclaration> calls = new ArrayList<>();
        Lineage.classes(actor).forEach(owner -> calls.addAll(0, CallDeclaration.in(owner)));
        return calls;
    }

    private static List<Report> unusedOptions(TypeElement actor) {
        Stream<VariableElement> fields = ElementFilter.fieldsIn(actor.getEnclosedElements()).stream()
                .filter(field -> Mark.ofField(field).isEmpty());
        Stream<VariableElement> parameters = ElementFilter.methodsIn(actor.getEnclosedElements()).stream()
                .filter(method -> Mark.ofCall(method).isEmpty())
                .flatMap(method -> method.getParameters().stream());
        return Stream.concat(fields, parameters)
                .filter(Mark.QUANTIZED::isOn)
                .map(unsent -> Problem.UNUSED_OPTION.at(unsent, Mark.QUANTIZED, unsent.getSimpleName()))
                .toList();
    }

    private static Creation creation(TypeElement actor, Methods methods, List<CallDeclaration> calls) {
        Optional<ExecutableElement> constructor = ElementFilter.constructorsIn(actor.getEnclosedElements()).stream()
                .filter(candidate -> candidate.getParameters().isEmpty() && Access.allows(actor, candidate))
                .findFirst();
        if (constructor.isEmpty()) {
            return new Creation.None();
        }
        if (!actor.getModifiers().contains(Modifier.ABSTRACT)) {
            return new Creation.Direct();
        }
        boolean completedByStubs = !calls.isEmpty()
                && !actor.getModifiers().contains(Modifier.SEALED)
                && methods.unimplemented().stream()
                        .noneMatch(method -> Mark.ofCall(method).isEmpty());
        return completedByStubs
                ? new Creation.Subclass(
                        calls.stream().map(CallDeclaration::signature).toList(),
                        !constructor.get().getThrownTypes().isEmpty())
                : new Creation.None();
    }
}
