package dev.onrep.processor.model;

import java.util.List;

/** The name of a class: its package, which may be empty, and its simple names from the outermost in. */
public record ClassRef(String packageName, List<String> simpleNames) {
    /** {@return the name of the class that holds this actor class's tables} */
    public ClassRef table() {
        return generated("_Replication");
    }

    /** {@return the name of the subclass that routes this actor class's calls} */
    public ClassRef netSubclass() {
        return generated("_Net");
    }

    /** {@return the name of the interface that declares the methods behind this actor class's calls} */
    public ClassRef rpcInterface() {
        return generated("_Rpcs");
    }

    /** {@return the innermost name} */
    public String simpleName() {
        return simpleNames.get(simpleNames.size() - 1);
    }

    /** {@return the name as an import would spell it} */
    public String canonicalName() {
        return (packageName.isEmpty() ? "" : packageName + ".") + String.join(".", simpleNames);
    }

    /** The runtime derives the same name from the binary one, where nesting and a written dollar look alike. */
    private ClassRef generated(String suffix) {
        return new ClassRef(packageName, List.of(String.join("_", simpleNames).replace('$', '_') + suffix));
    }
}
