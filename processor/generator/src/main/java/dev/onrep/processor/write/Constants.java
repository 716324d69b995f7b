package dev.onrep.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import dev.onrep.processor.model.Member;
import dev.onrep.processor.model.RemoteCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/** The static fields of one table, in the order that they are initialized, and its static methods, each under a name of its own. */
final class Constants {
    private final NameAllocator names = new NameAllocator();
    private final List<FieldSpec> fields = new ArrayList<>();
    private final List<MethodSpec> methods = new ArrayList<>();

    /** Keeps clear of the names that the user's parameters bring into the table, where they would hide a constant. */
    Constants(List<RemoteCall> calls) {
        calls.stream()
                .flatMap(call -> call.parameters().stream())
                .map(Member::name)
                .distinct()
                .forEach(names::newName);
    }

    /** Adds a constant named after {@code words}, which are in camel case, and returns an expression for it. */
    CodeBlock add(TypeName type, String words, CodeBlock initializer) {
        String name = names.newName(
                words.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})", "_").toUpperCase(Locale.ROOT));
        FieldSpec field = FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(initializer)
                .build();
        fields.add(field);
        return CodeBlock.of("$N", field);
    }

    /** Adds a private static method, whose name is made of {@code words}. */
    MethodSpec add(String words, TypeName result, MethodSpec.Builder method) {
        MethodSpec named = method.setName(names.newName(words))
                .returns(result)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .build();
        methods.add(named);
        return named;
    }

    List<MethodSpec> methods() {
        return List.copyOf(methods);
    }

    List<FieldSpec> fields() {
        return List.copyOf(fields);
    }
}
