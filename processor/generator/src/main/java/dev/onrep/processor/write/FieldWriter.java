package dev.onrep.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.onrep.processor.model.ActorClass;
import dev.onrep.processor.model.MethodRef;
import dev.onrep.processor.model.ReplicatedField;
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
        boolean hasCallbacks =
                fields.stream().anyMatch(field -> field.callback().isPresent());
        return hasCallbacks ? List.of(capture(), assign(), onRep()) : List.of(capture(), assign());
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
        field.callback().ifPresent(callback -> row.add(".using($S)", callback.name()));
        return row.add(field.callsOnServer() ? ".onServer()" : "").build();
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
                            : access.set("actor", field, codecs.read(field.encoding(), field.name(), "in")));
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
                        : List.of(codecs.read(field.encoding(), field.name(), "previous"));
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
        return codecs.codec(field.encoding(), field.name());
    }
}
