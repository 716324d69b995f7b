package dev.onrep.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.Member;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Writes the nested codec class of one record or plain class. It uses other codecs only inside its methods, so types that contain each
 * other need no order of initialization.
 */
final class StructWriter {
    private final CodecWriter codecs;
    private final Encoding.Struct struct;
    private final List<Member> members;
    private final TypeName type;

    StructWriter(CodecWriter codecs, Encoding.Struct struct, List<Member> members) {
        this.codecs = codecs;
        this.struct = struct;
        this.members = members;
        this.type = TypeNames.PLAIN.of(struct.type());
    }

    TypeSpec write(boolean immutable) {
        TypeSpec.Builder codec = TypeSpec.classBuilder(codecs.classOf(struct))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(ParameterizedTypeName.get(RuntimeTypes.STRUCT_CODEC, type))
                .addMethod(MethodSpec.constructorBuilder()
                        .addStatement(
                                "super($T.class, $S, /* immutable= */ $L)",
                                TypeNames.erased(struct.type()),
                                struct.type().name().canonicalName(),
                                immutable)
                        .build())
                .addMethod(writeMembers())
                .addMethod(struct.isRecord() ? readComponents() : readFields())
                .addMethod(describeMembers());
        return (struct.isRecord() ? codec : codec.addMethod(copy())).build();
    }

    private MethodSpec writeMembers() {
        MethodSpec.Builder method = override("writeMembers")
                .addParameter(RuntimeTypes.ENCODER, "out")
                .addParameter(type, "value");
        for (Member member : members) {
            method.addStatement(
                    "$L.write(out, value.$N$L)",
                    codecs.codec(member.encoding()),
                    member.name(),
                    struct.isRecord() ? "()" : "");
        }
        return method.build();
    }

    private MethodSpec readComponents() {
        List<CodeBlock> reads = members.stream()
                .map(member -> codecs.read(member.encoding(), "in"))
                .toList();
        return override("readMembers")
                .returns(type)
                .addParameter(RuntimeTypes.DECODER, "in")
                .addCode("return new $T($L);\n", type, Layout.onePerLine(reads))
                .build();
    }

    private MethodSpec readFields() {
        MethodSpec.Builder method = override("readMembers")
                .returns(type)
                .addParameter(RuntimeTypes.DECODER, "in")
                .addStatement("$T value = new $T()", type, type);
        for (Member member : members) {
            method.addStatement("value.$N = $L", member.name(), codecs.read(member.encoding(), "in"));
        }
        return method.addStatement("return value").build();
    }

    private MethodSpec copy() {
        MethodSpec.Builder method =
                override("copy").addParameter(type, "source").addParameter(type, "target");
        members.forEach(member -> method.addStatement("target.$N = source.$N", member.name(), member.name()));
        return method.build();
    }

    private MethodSpec describeMembers() {
        MethodSpec.Builder method = override("describeMembers").addParameter(RuntimeTypes.DESCRIPTION, "description");
        for (Member member : members) {
            method.addStatement("description.member($S, $L)", member.name(), codecs.codec(member.encoding()));
        }
        return method.build();
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PROTECTED);
    }
}
