package dev.onrep.processor.read;

import dev.onrep.processor.model.ClassRef;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.JavaType;
import dev.onrep.processor.model.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Decides how the types in one actor class travel. An empty result means that a fault was reported. */
final class EncodingReader {
    /** No sensible type holds this many different forms of one generic record inside each other. */
    private static final int MOST_NESTED_FORMS = 16;

    private final Types types;
    private final TypeElement actor;
    private final List<Report> reports;
    private final Quantizations quantizations;
    private final Map<Encoding.Struct, List<Member>> structs = new LinkedHashMap<>();
    private final List<Encoding.Struct> open = new ArrayList<>();

    EncodingReader(Types types, TypeElement actor, List<Report> reports) {
        this.types = types;
        this.actor = actor;
        this.reports = reports;
        this.quantizations = new Quantizations(reports);
    }

    /** Reads a field or parameter, which messages call {@code path}. */
    Optional<Encoding> read(VariableElement member, String path) {
        return withOptions(member, member.asType(), Site.of(member, path));
    }

    /** Makes the checks that need every type, and returns the structs that were reached. */
    Map<Encoding.Struct, List<Member>> finish() {
        quantizations.checkEffect(structs);
        return Collections.unmodifiableMap(structs);
    }

    private Optional<Encoding> withOptions(Element annotated, TypeMirror type, Site site) {
        Optional<MarkValues> quantized = Mark.QUANTIZED.on(annotated);
        if (quantized.isEmpty()) {
            return encodingOf(type, site);
        }
        Optional<Encoding> encoding = encodingOf(type, site.quantized(quantizations.read(quantized.get(), site)));
        encoding.ifPresent(found -> quantizations.applied(site, found));
        return encoding;
    }

    private Optional<Encoding> encodingOf(TypeMirror mirror, Site site) {
        JavaType type = Mirrors.typeOf(mirror);
        if (type instanceof JavaType.Primitive primitive) {
            boolean real = primitive == JavaType.Primitive.FLOAT || primitive == JavaType.Primitive.DOUBLE;
            return Optional.of(
                    real && site.quantization().isPresent()
                            ? new Encoding.Quantized(
                                    primitive, site.quantization().get())
                            : new Encoding.Scalar(primitive));
        }
        if (type instanceof JavaType.Declared declared) {
            return ofClass((DeclaredType) mirror, declared, site);
        }
        return refuse(
                type instanceof JavaType.Array ? Problem.UNSUPPORTED_TYPE : Problem.UNKNOWN_TYPE_ARGUMENT,
                mirror,
                site);
    }

    private Optional<Encoding> ofClass(DeclaredType mirror, JavaType.Declared type, Site site) {
        TypeElement element = Mirrors.elementOf(mirror);
        Optional<TypeElement> hidden = Access.hiddenPart(actor, mirror);
        if (hidden.isPresent()) {
            reports.add(Problem.INACCESSIBLE_TYPE.at(
                    site.member(), site.path(), hidden.get().getQualifiedName(), actor.getSimpleName()));
            return Optional.empty();
        }
        if (element.getQualifiedName().contentEquals("java.lang.String")) {
            return Optional.of(new Encoding.Text(type));
        }
        if (element.getKind() == ElementKind.ENUM) {
            boolean empty = element.getEnclosedElements().stream()
                    .noneMatch(member -> member.getKind() == ElementKind.ENUM_CONSTANT);
            return empty ? refuse(Problem.EMPTY_ENUM, mirror, site) : Optional.of(new Encoding.Constant(type));
        }
        if (element.getKind() == ElementKind.RECORD) {
            boolean known =
                    type.arguments().size() == element.getTypeParameters().size()
                            && type.arguments().stream().noneMatch(JavaType.Wildcard.class::isInstance)
                            && !mentionsVariable(type);
            return known
                    ? ofRecord(mirror, new Encoding.Struct(type, site.quantization()), site)
                    : refuse(Problem.UNKNOWN_TYPE_ARGUMENT, mirror, site);
        }
        if (!Lineage.isActor(element)) {
            return refuse(Problem.UNSUPPORTED_TYPE, mirror, site);
        }
        return mentionsVariable(type)
                ? refuse(Problem.UNKNOWN_TYPE_ARGUMENT, mirror, site)
                : Optional.of(new Encoding.Reference(type));
    }

    private Optional<Encoding> ofRecord(DeclaredType mirror, Encoding.Struct struct, Site site) {
        if (structs.containsKey(struct) || open.contains(struct)) {
            return Optional.of(struct);
        }
        ClassRef name = struct.type().name();
        if (open.stream().filter(outer -> outer.type().name().equals(name)).count() == MOST_NESTED_FORMS) {
            reports.add(Problem.ENDLESS_TYPE.at(site.member(), site.member().getSimpleName(), name.simpleName()));
            return Optional.empty();
        }
        open.add(struct);
        Optional<List<Member>> members = componentsOf(mirror, site);
        open.remove(struct);
        members.ifPresent(found -> structs.put(struct, found));
        return members.map(found -> struct);
    }

    private Optional<List<Member>> componentsOf(DeclaredType record, Site site) {
        List<Member> members = new ArrayList<>();
        for (RecordComponentElement component : Mirrors.elementOf(record).getRecordComponents()) {
            TypeMirror type = ((ExecutableType) types.asMemberOf(record, component.getAccessor())).getReturnType();
            Optional<Encoding> encoding =
                    withOptions(optionsOf(component), type, site.inside(component.getSimpleName()));
            if (encoding.isEmpty()) {
                return Optional.empty();
            }
            members.add(new Member(component.getSimpleName().toString(), encoding.get()));
        }
        return Optional.of(List.copyOf(members));
    }

    /** Options land on a component and on its field, but from a class file some compilers show only the field's. */
    private static Element optionsOf(RecordComponentElement component) {
        for (VariableElement field :
                ElementFilter.fieldsIn(Mirrors.ownerOf(component).getEnclosedElements())) {
            if (field.getSimpleName().equals(component.getSimpleName()) && Mark.QUANTIZED.isOn(field)) {
                return field;
            }
        }
        return component;
    }

    /** Codecs are static, so they cannot name an actor's type parameters. */
    private static boolean mentionsVariable(JavaType type) {
        if (type instanceof JavaType.Declared declared) {
            return declared.arguments().stream().anyMatch(EncodingReader::mentionsVariable);
        }
        if (type instanceof JavaType.Wildcard wildcard) {
            return wildcard.extendsBound()
                    .or(wildcard::superBound)
                    .filter(EncodingReader::mentionsVariable)
                    .isPresent();
        }
        return type instanceof JavaType.Array array
                ? mentionsVariable(array.component())
                : type instanceof JavaType.Variable;
    }

    private Optional<Encoding> refuse(Problem problem, TypeMirror type, Site site) {
        reports.add(problem.at(site.member(), site.path(), Spelling.of(type)));
        return Optional.empty();
    }
}
