package dev.onrep.processor.write;

import com.palantir.javapoet.NameAllocator;
import java.util.List;
import java.util.stream.Stream;

/** The names of the variables in one generated method that takes or reads a call's arguments. */
final class Locals {
    /** What such a method may start an expression with, and a variable of the same name would obscure. */
    private static final List<String> QUALIFIERS =
            List.of("BooleanCodec", "Codecs", "Invocation", "RealCodec", "StringCodec", "WholeCodec", "dev");

    private final NameAllocator names = new NameAllocator();

    /** The user's names come before those asked for later, so that it is the generated ones that give way. */
    Locals(List<String> parameters, List<String> otherQualifiers) {
        Stream.concat(QUALIFIERS.stream(), otherQualifiers.stream()).distinct().forEach(names::newName);
        parameters.forEach(parameter -> names.newName(parameter, parameter));
    }

    String parameter(String name) {
        return names.get(name);
    }

    String add(String suggestion) {
        return names.newName(suggestion);
    }
}
