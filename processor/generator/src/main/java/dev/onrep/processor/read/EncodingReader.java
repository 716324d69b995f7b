package dev.onrep.processor.read;

import dev.onrep.processor.model.ClassRef;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.Encoding.Container.Kind;
import dev.onrep.processor.model.JavaType;
import dev.onrep.processor.model.Member;
import dev.onrep.processor.model.Structs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Decides how the types in one actor class travel. An empty result means that a fault was reported. */
final class EncodingReader {
    private final Types types;
    private final TypeElement actor;
    private final List<Report> reports;
    private final CodecReader codecs;
    private final OptionReader options;
    private final StructReader structs;
    private final KeyCheck keys = new KeyCheck();
    private final Map<ClassRef, TypeElement> classes = new HashMap<>();
    private final List<Report> notes = new ArrayList<>();

    EncodingReader(Types types, TypeElement actor, List<Report> reports) {
        this.types = types;
        this.actor = actor;
        this.reports = reports;
        this.codecs = new CodecReader(types, actor, reports);
        this.options = new OptionReader(codecs, reports);
        this.structs = new StructReader(this::ofSlot, reports);
    }

    /** Reads a field or parameter, which messages call {@code path}. */
    Optional<Encoding> read(VariableElement member, String path) {
        return ofSlot(Slot.of(member, member.asType()), Site.of(member, path));
    }

    /** The class behind an encoding that has been read. */
    TypeElement classOf(ClassRef name) {
        return Objects.requireNonNull(classes.get(name));
    }

    /** None, for a struct in which a fault was reported. */
    List<Member> membersOf(Encoding.Struct struct) {
        return structs.all().members().getOrDefault(struct, List.of());
    }

    /** What may be a mistake, and stops nothing. */
    List<Report> notes() {
        return notes.stream().distinct().toList();
    }

    /** Makes the checks that need every type, and returns the structs that were reached. */
    Structs finish() {
        options.checkEffect(structs.all());
        reports.addAll(keys.check(structs.all()));
        return structs.all();
    }

    private Optional<Encoding> ofSlot(Slot slot, Site outer) {
        return options.enter(slot, outer).flatMap(site -> {
            Optional<Encoding> encoding = ofType(slot.type(), site);
            encoding.ifPresent(found -> options.applied(slot, site, found));
            return encoding;
        });
    }

    private Optional<Encoding> ofType(TypeMirror mirror, Site site) {
        JavaType type = Mirrors.typeOf(mirror);
        Optional<TypeElement> hidden = Access.hiddenPart(actor, mirror);
        if (hidden.isPresent()) {
            return refuse(
                    site.report(Problem.INACCESSIBLE_TYPE, hidden.get().getQualifiedName(), actor.getSimpleName()));
        }
        // Codecs are static, so they cannot name an actor's type parameters.
        if (type.mentions().anyMatch(JavaType.Variable.class::isInstance)) {
            return refuse(site.report(Problem.UNKNOWN_TYPE_ARGUMENT, Spelling.of(type)));
        }
        Encoding.Custom custom = site.options().codecs().get(type);
        if (custom != null) {
            return Optional.of(custom);
        }
        if (type instanceof JavaType.Primitive primitive) {
            return Scalars.read(primitive, site, reports);
        }
        return type instanceof JavaType.Declared declared
                ? ofClass((DeclaredType) mirror, declared, site)
                : ofContainer(type, Kind.ARRAY, List.of(((ArrayType) mirror).getComponentType()), site);
    }

    private Optional<Encoding> ofClass(DeclaredType mirror, JavaType.Declared type, Site site) {
        TypeElement element = Mirrors.elementOf(mirror);
        classes.put(type.name(), element);
        Optional<MarkValues> serializedWith = Mark.SERIALIZED_WITH.on(element);
        if (serializedWith.isPresent()) {
            return codecs.read(serializedWith.get(), site)
                    .flatMap(codec -> codec.type().equals(type)
                            ? Optional.of(codec)
                            : refuse(site.report(
                                    Problem.CODEC_MISMATCH,
                                    Spelling.of(type),
                                    codec.codec().simpleName(),
                                    Spelling.of(codec.type()))));
        }
        if (element.getKind() == ElementKind.ENUM) {
            return element.getEnclosedElements().stream()
                            .anyMatch(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                    ? Optional.of(new Encoding.Constant(type))
                    : refuse(site.report(Problem.EMPTY_ENUM, Spelling.of(type)));
        }
        if (Lineage.isActorOrComponent(element)) {
            return Optional.of(new Encoding.Reference(type, Lineage.descendsFrom(element, Lineage.COMPONENT)));
        }
        Optional<Kind> container = JdkTypes.container(element);
        if (container.isEmpty() && JdkTypes.includes(element)) {
            return ofJdkClass(element, type, site);
        }
        if (type.arguments().size() != element.getTypeParameters().size()
                || type.arguments().stream().anyMatch(JavaType.Wildcard.class::isInstance)) {
            return refuse(site.report(Problem.UNKNOWN_TYPE_ARGUMENT, Spelling.of(type)));
        }
        if (container.isPresent()) {
            return ofContainer(type, container.get(), mirror.getTypeArguments(), site);
        }
        if (element.getKind() == ElementKind.RECORD) {
            return structs.read(
                    new Encoding.Struct(type, true, site.options(), Optional.empty()),
                    () -> Slot.componentsOf(types, mirror),
                    site);
        }
        return Variants.isSealedInterface(element) ? ofSealed(mirror, type, site) : ofPlainClass(mirror, type, site);
    }

    private Optional<Encoding> ofJdkClass(TypeElement element, JavaType.Declared type, Site site) {
        Optional<JavaType.Primitive> unboxed = JdkTypes.unboxed(element);
        if (unboxed.isPresent()) {
            return Scalars.read(unboxed.get(), site, reports).map(value -> new Encoding.Boxed(type, value));
        }
        return switch (type.name().canonicalName()) {
            case "java.lang.String" -> Optional.of(new Encoding.Text(type, site.maxLength()));
            case "java.util.UUID" -> Optional.of(new Encoding.UniqueId(type));
            default ->
                refuse(JdkTypes.substituteFor(element)
                        .map(substitute -> site.report(Problem.UNSUPPORTED_CONTAINER, Spelling.of(type), substitute))
                        .orElseGet(() -> site.report(Problem.UNSUPPORTED_TYPE, Spelling.of(type))));
        };
    }

    private Optional<Encoding> ofContainer(JavaType type, Kind kind, List<? extends TypeMirror> contents, Site site) {
        List<Encoding> parts = new ArrayList<>();
        for (TypeMirror content : contents) {
            Optional<Encoding> part =
                    ofType(content, site.inside(kind == Kind.MAP && parts.isEmpty() ? "[key]" : "[]"));
            if (part.isEmpty()) {
                return part;
            }
            parts.add(part.get());
        }
        if (kind == Kind.SET || kind == Kind.MAP) {
            keys.add(site, parts.get(0));
        }
        return Optional.of(new Encoding.Container(type, kind, List.copyOf(parts), site.maxLength()));
    }

    private Optional<Encoding> ofSealed(DeclaredType mirror, JavaType.Declared type, Site site) {
        Predicate<DeclaredType> hasCodec = variant -> Mark.SERIALIZED_WITH.isOn(variant.asElement())
                || site.options().codecs().containsKey(Mirrors.typeOf(variant));
        List<Encoding> parts = new ArrayList<>();
        for (DeclaredType variant : new Variants(types, hasCodec).of(mirror)) {
            Element element = variant.asElement();
            Optional<Encoding> part = element.getKind() == ElementKind.RECORD
                            || element.getKind() == ElementKind.ENUM
                            || hasCodec.test(variant)
                    ? ofType(variant, site.inside("(" + element.getSimpleName() + ")"))
                    : refuse(site.report(Problem.INVALID_VARIANT, Spelling.of(type), Spelling.of(variant)));
            if (part.isEmpty()) {
                return part;
            }
            parts.add(part.get());
        }
        return parts.isEmpty()
                ? refuse(site.report(Problem.NO_VARIANTS, Spelling.of(type)))
                : Optional.of(new Encoding.OneOf(type, List.copyOf(parts)));
    }

    private Optional<Encoding> ofPlainClass(DeclaredType mirror, JavaType.Declared type, Site site) {
        PlainClass plain = new PlainClass(actor, mirror);
        Optional<String> obstacle = plain.obstacle();
        if (obstacle.isPresent()) {
            return refuse(site.report(Problem.NOT_PLAIN_DATA, Spelling.of(type), obstacle.get()));
        }
        plain.suspectedFill()
                .filter(fill -> !SpareCapacity.isAccepted(site.member()))
                .ifPresent(fill ->
                        notes.add(site.report(Problem.SPARE_CAPACITY, Spelling.of(type), fill.array(), fill.count())));
        return structs.read(
                new Encoding.Struct(type, false, site.options(), plain.fill()), () -> plain.slots(types), site);
    }

    private Optional<Encoding> refuse(Report report) {
        reports.add(report);
        return Optional.empty();
    }
}
