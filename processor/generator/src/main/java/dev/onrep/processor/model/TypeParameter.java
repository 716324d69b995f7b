package dev.onrep.processor.model;

import java.util.List;

/** A type parameter of a generic actor class. */
public record TypeParameter(String name, List<JavaType> bounds) {}
