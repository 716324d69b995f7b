package dev.onrep.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;

/** Finds an actor's private members once, when its table loads. The JIT compiles the handles to plain access. */
public final class PrivateMembers {
    private PrivateMembers() {}

    /** {@return a handle on an instance field, given the table's own lookup} */
    public static VarHandle field(MethodHandles.Lookup table, Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, table).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    /** {@return a handle on an instance method, given the table's own lookup} */
    public static MethodHandle method(
            MethodHandles.Lookup table, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return MethodHandles.privateLookupIn(owner, table)
                    .findVirtual(owner, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    private static IllegalStateException missing(Class<?> owner, String name, Exception cause) {
        return new IllegalStateException(
                owner.getName() + " has no member " + name + ". Rebuild it with the OnRep processor, and if the jar is"
                        + " obfuscated, apply OnRep's keep rules.",
                cause);
    }
}
