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
 * Writes the nested codec class of one record. It uses other codecs only inside its methods, so records that contain each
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

    TypeSpec write() {
        return TypeSpec.classBuilder(codecs.classOf(struct))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(ParameterizedTypeName.get(RuntimeTypes.STRUCT_CODEC, type))
                .addMethod(MethodSpec.constructorBuilder()
                        .addStatement(
                                "super($T.class, $S, /* immutable= */ true)",
                                TypeNames.erased(struct.type()),
                                struct.type().name().canonicalName())
                        .build())
                .addMethod(writeMembers())
                .addMethod(readMembers())
                .addMethod(describeMembers())
                .build();
    }

    private MethodSpec writeMembers() {
        MethodSpec.Builder method = override("writeMembers")
                .addParameter(RuntimeTypes.ENCODER, "out")
                .addParameter(type, "value");
        for (Member member : members) {
            method.addStatement(
                    "$L.write(out, value.$N())", codecs.codec(member.encoding(), member.name()), member.name());
        }
        return method.build();
    }

    private MethodSpec readMembers() {
        List<CodeBlock> reads = members.stream()
                .map(member -> codecs.read(member.encoding(), member.name(), "in"))
                .toList();
        return override("readMembers")
                .returns(type)
                .addParameter(RuntimeTypes.DECODER, "in")
                .addCode("return new $T($L);\n", type, Layout.onePerLine(reads))
                .build();
    }

    private MethodSpec describeMembers() {
        MethodSpec.Builder method = override("describeMembers").addParameter(RuntimeTypes.DESCRIPTION, "description");
        for (Member member : members) {
            method.addStatement(
                    "description.member($S, $L)", member.name(), codecs.codec(member.encoding(), member.name()));
        }
        return method.build();
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PROTECTED);
    }
}
