package dev.onrep.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.onrep.processor.model.ActorClass;
import dev.onrep.processor.model.JavaType;
import dev.onrep.processor.model.MethodRef;
import dev.onrep.processor.model.ReplicatedField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the parts of a table that concern fields: their rows, change detection, assignment and callbacks. */
final class FieldWriter {
    private final TypeName actorType;
    private final List<ReplicatedField> fields;
    private final CodecWriter codecs;
    private final MemberAccess access;

    FieldWriter(ActorClass actor, CodecWriter codecs, MemberAccess access) {
        this.actorType = TypeNames.anyInstanceOf(actor.declaration());
        this.fields = actor.fields();
        this.codecs = codecs;
        this.access = access;
    }

    List<CodeBlock> rows() {
        return fields.stream().map(this::row).toList();
    }

    List<MethodSpec> methods() {
        if (fields.isEmpty()) {
            return List.of();
        }
        List<MethodSpec> methods = new ArrayList<>();
        if (fields.size() < Long.SIZE) {
            methods.add(compare());
        }
        methods.addAll(List.of(capture(), assign()));
        if (fields.stream().anyMatch(field -> field.callback().isPresent())) {
            methods.add(onRep());
        }
        return methods;
    }

    private CodeBlock row(ReplicatedField field) {
        CodeBlock.Builder row = CodeBlock.builder()
                .add(
                        "$T.of($S, $L, $T.$N)",
                        RuntimeTypes.PROPERTY,
                        field.name(),
                        codec(field),
                        RuntimeTypes.CONDITION,
                        field.condition());
        field.callback()
                .ifPresent(callback -> row.add(
                        callback.erasedParameters().isEmpty() ? ".notifying($S)" : ".using($S)", callback.name()));
        return row.add(field.callsOnServer() ? ".onServer()" : "")
                .add(field.isFinal() ? ".inPlace()" : "")
                .build();
    }

    private MethodSpec compare() {
        MethodSpec.Builder method = Layout.override("compare")
                .returns(long.class)
                .addParameter(actorType, "actor")
                .addParameter(int[].class, "numbers")
                .addParameter(int.class, "at")
                .addParameter(Object[].class, "objects")
                .addParameter(int.class, "objectAt")
                .addStatement("long changed = 0");
        int numbers = 0;
        int objects = 0;
        for (ReplicatedField field : fields) {
            JavaType type = field.encoding().type();
            String place = type instanceof JavaType.Primitive
                    ? fields.indexOf(field) + ", numbers, at + " + numbers++
                    : "objects, objectAt + " + objects++;
            numbers += type == JavaType.Primitive.LONG || type == JavaType.Primitive.DOUBLE ? 1 : 0;
            method.addStatement("changed |= $T.compare($L, $L)", RuntimeTypes.SEEN, place, access.get("actor", field));
        }
        return method.addStatement("return changed").build();
    }

    private MethodSpec capture() {
        MethodSpec.Builder method = Layout.override("capture")
                .addParameter(actorType, "actor")
                .addParameter(RuntimeTypes.CAPTURE, "shadow");
        for (int i = 0; i < fields.size(); i++) {
            method.addStatement(
                    "shadow.put($L, $L, $L)",
                    Integer.toString(i),
                    codec(fields.get(i)),
                    access.get("actor", fields.get(i)));
        }
        return method.build();
    }

    private MethodSpec assign() {
        Map<Integer, CodeBlock> cases = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            ReplicatedField field = fields.get(i);
            cases.put(
                    i,
                    field.isFinal()
                            ? CodeBlock.of("$L.readInto(in, $L)", codec(field), access.get("actor", field))
                            : access.set("actor", field, codecs.read(field.encoding(), "in")));
        }
        return dispatcher("assign", "in", cases).build();
    }

    private MethodSpec onRep() {
        Map<Integer, CodeBlock> cases = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            ReplicatedField field = fields.get(i);
            if (field.callback().isPresent()) {
                MethodRef callback = field.callback().get();
                List<CodeBlock> arguments = callback.erasedParameters().isEmpty()
                        ? List.of()
                        : List.of(codecs.read(field.encoding(), "previous"));
                cases.put(i, access.call("actor", callback, TypeName.VOID, arguments));
            }
        }
        return dispatcher("onRep", "previous", cases)
                .addException(Throwable.class)
                .build();
    }

    private MethodSpec.Builder dispatcher(String name, String decoder, Map<Integer, CodeBlock> cases) {
        return Layout.override(name)
                .addParameter(actorType, "actor")
                .addParameter(int.class, "property")
                .addParameter(RuntimeTypes.DECODER, decoder)
                .addCode("$L\n", Layout.dispatch("property", cases));
    }

    private CodeBlock codec(ReplicatedField field) {
        return codecs.codec(field.encoding());
    }
}
