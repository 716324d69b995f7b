package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.world.ActorCore;

/** Switches an actor's {@code Condition.CUSTOM} fields. It is good only during {@link Actor#preReplication}. */
public final class RepChangedPropertyTracker {
    private final ActorCore core;

    RepChangedPropertyTracker(ActorCore core) {
        this.core = core;
    }

    /**
     * Switches a field on or off for all clients, until it is switched again. A field starts on. While it is off clients
     * keep its last value, and switching it on sends the current one.
     *
     * @throws IllegalArgumentException if the actor has no {@code CUSTOM} field of that name
     */
    public void setCustomIsActiveOverride(String fieldName, boolean active) {
        ClassLayout layout = core.type.layout;
        boolean found = false;
        for (int i = 0; i < layout.fieldCount(); i++) {
            if (layout.field(i).isCustom() && layout.field(i).property().name().equals(fieldName)) {
                requireNonNull(core.record()).switchField(layout.field(i), active);
                found = true;
            }
        }
        if (!found) {
            throw new IllegalArgumentException(core.type.simpleName() + " has no field " + fieldName
                    + " with Condition.CUSTOM. It has "
                    + layout.fields().stream()
                            .filter(Field::isCustom)
                            .map(field -> field.property().name())
                            .toList() + ".");
        }
    }
}
