package dev.onrep.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.onrep.processor.model.CallSignature;
import dev.onrep.processor.model.Declaration;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes {@code X_Rpcs}, from which an IDE can fill in the methods behind a class's calls. */
final class RpcInterfaceWriter {
    private RpcInterfaceWriter() {}

    static TypeSpec.Builder write(Declaration actor, List<CallSignature> calls) {
        TypeSpec.Builder type = TypeSpec.interfaceBuilder(
                        actor.name().rpcInterface().simpleName())
                .addJavadoc(
                        "The methods behind the remote calls of {@code $L}. Implementing this is optional.\n",
                        actor.name().simpleName());
        if (actor.isPublic()) {
            type.addModifiers(Modifier.PUBLIC);
        }
        for (CallSignature call : calls) {
            if (call.validated()) {
                type.addMethod(method(call, CallSignature.VALIDATE)
                        .addJavadoc("Checks a call of {@code $L}. False disconnects its sender.\n", call.name())
                        .returns(boolean.class)
                        .build());
            }
            type.addMethod(method(call, CallSignature.IMPLEMENTATION)
                    .addJavadoc("Runs a call of {@code $L}.\n", call.name())
                    .returns(call.implementationReturns()
                            .map(TypeNames.PLAIN::of)
                            .orElse(TypeName.VOID))
                    .build());
        }
        return type;
    }

    private static MethodSpec.Builder method(CallSignature call, String suffix) {
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(call.name() + suffix).addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT);
        call.parameters()
                .forEach(parameter -> method.addParameter(TypeNames.PLAIN.of(parameter.type()), parameter.name()));
        return method.varargs(call.varargs());
    }
}
