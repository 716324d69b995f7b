package dev.onrep.spi;

import dev.onrep.annotations.Condition;
import dev.onrep.wire.WireType;
import org.jspecify.annotations.Nullable;

/** One row of a lifetime-property table. Immutable. */
public final class Property {
    private final String name;
    private final WireType type;
    private final Condition condition;
    private final @Nullable String callback;
    private final boolean callsOnServer;

    private Property(
            String name, WireType type, Condition condition, @Nullable String callback, boolean callsOnServer) {
        this.name = name;
        this.type = type;
        this.condition = condition;
        this.callback = callback;
        this.callsOnServer = callsOnServer;
    }

    /** {@return a field without a callback} */
    public static Property of(String name, WireType type, Condition condition) {
        return new Property(name, type, condition, null, false);
    }

    /** {@return this field, with the name of the method that hears of its changes} */
    public Property using(String method) {
        return new Property(name, type, condition, method, callsOnServer);
    }

    /** {@return this field, with its callback run on the authority too} */
    public Property onServer() {
        return new Property(name, type, condition, callback, true);
    }

    /** {@return the field's name} */
    public String name() {
        return name;
    }

    /** {@return how the field travels} */
    public WireType type() {
        return type;
    }

    /** {@return who may see the field} */
    public Condition condition() {
        return condition;
    }

    /** {@return the name of the field's callback, or null} */
    public @Nullable String callback() {
        return callback;
    }

    /** {@return whether the callback runs on the authority too} */
    public boolean callsOnServer() {
        return callsOnServer;
    }
}
