package dev.onrep.spi;

import dev.onrep.internal.platform.JvmOnly;
import dev.onrep.internal.platform.Platform;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;

/** Finds an actor's private members once, when its table loads. The JIT compiles the handles to plain access. */
public final class PrivateMembers {
    private PrivateMembers() {}

    /** {@return a handle on an instance field, given the table's own lookup} Tables from release 0.1.0 call this. */
    @JvmOnly
    public static VarHandle field(MethodHandles.Lookup table, Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, table).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    /** {@return a handle that reads an instance field, given the table's own lookup} */
    public static MethodHandle getter(MethodHandles.Lookup table, Class<?> owner, String name, Class<?> type) {
        try {
            return Platform.ANDROID
                    ? table.unreflectGetter(opened(owner.getDeclaredField(name)))
                    : within(owner, table).findGetter(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    /** {@return a handle that writes an instance field, given the table's own lookup} */
    public static MethodHandle setter(MethodHandles.Lookup table, Class<?> owner, String name, Class<?> type) {
        try {
            return Platform.ANDROID
                    ? table.unreflectSetter(opened(owner.getDeclaredField(name)))
                    : within(owner, table).findSetter(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    /** {@return what a getter or setter has thrown, to throw again} */
    public static RuntimeException unchecked(Throwable thrown) {
        return Platform.unchecked(thrown);
    }

    /** {@return a handle on an instance method, given the table's own lookup} */
    public static MethodHandle method(
            MethodHandles.Lookup table, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return Platform.ANDROID
                    ? table.unreflect(opened(inherited(owner, name, parameters)))
                    : within(owner, table).findVirtual(owner, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    @JvmOnly
    private static MethodHandles.Lookup within(Class<?> owner, MethodHandles.Lookup table)
            throws IllegalAccessException {
        return MethodHandles.privateLookupIn(owner, table);
    }

    private static <M extends AccessibleObject> M opened(M member) {
        member.setAccessible(true);
        return member;
    }

    private static Method inherited(Class<?> owner, String name, Class<?>[] parameters) throws NoSuchMethodException {
        try {
            return owner.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            if (owner.getSuperclass() == null) {
                throw e;
            }
            return inherited(owner.getSuperclass(), name, parameters);
        }
    }

    private static IllegalStateException missing(Class<?> owner, String name, Exception cause) {
        return new IllegalStateException(
                owner.getName() + " has no member " + name + ". Rebuild it with the OnRep processor, and if the jar is"
                        + " obfuscated, apply OnRep's keep rules.",
                cause);
    }
}
