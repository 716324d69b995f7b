package dev.onrep;

import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.client.IncompatibleException;
import dev.onrep.internal.platform.Reflection;
import dev.onrep.internal.state.LevelOffer;
import dev.onrep.internal.world.ActorType;
import dev.onrep.internal.world.ActorTypes;
import dev.onrep.spi.NetObject;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a client's own copy of a level or class that the server names, or throws {@link IncompatibleException}. */
final class ClassResolver {
    private ClassResolver() {}

    /** Takes the level that the client has found under the offer's name. */
    static Level level(LevelOffer offer, Awaited<@Nullable Level> found, WorldSettings settings, Faults faults) {
        Level level = null;
        try {
            level = found.get();
        } catch (Throwable e) {
            faults.thrown(e);
        }
        if (level == null) {
            throw new IncompatibleException("The server is in the level " + offer.name() + ", which this client lacks. "
                    + settings.describeLevels());
        }
        if (level.placements.size() != offer.placedCount() || level.placementHash != offer.placementHash()) {
            String difference = level.placements.size() == offer.placedCount()
                    ? "its placed actors differ in name, class or order"
                    : "it places " + offer.placedCount() + " actors on the server but " + level.placements.size()
                            + " on the client";
            throw new IncompatibleException(
                    "The level " + offer.name() + " differs between the two sides: " + difference + ".");
        }
        return level;
    }

    /** No class is initialized before it is known to be an actor or a component. */
    static ActorType type(String name, Class<? extends NetObject> kind, @Nullable Level level) {
        Class<?> type = load(name, level);
        if (!kind.isAssignableFrom(type)
                || !(Actor.class.isAssignableFrom(type) || ActorComponent.class.isAssignableFrom(type))) {
            throw new IncompatibleException("The server uses the class " + name + ", which is not an "
                    + (kind == ActorComponent.class ? "ActorComponent" : "Actor") + " on this client.");
        }
        try {
            return ActorTypes.of(type.asSubclass(kind));
        } catch (IllegalArgumentException e) {
            throw new IncompatibleException("The server uses a class that this client cannot: " + e.getMessage());
        }
    }

    /** The loaders of the level's classes come first, because a game may have a loader of its own. */
    private static Class<?> load(String name, @Nullable Level level) {
        Set<ClassLoader> loaders = new LinkedHashSet<>();
        if (level != null) {
            Stream.<Class<?>>concat(
                            Stream.of(level.gameMode), level.placements.stream().map(Level.Placement::type))
                    .filter(type -> type != GameMode.class)
                    .forEach(type -> loaders.add(type.getClassLoader()));
        }
        loaders.add(Thread.currentThread().getContextClassLoader());
        loaders.add(Actor.class.getClassLoader());
        for (ClassLoader loader : loaders) {
            try {
                return Reflection.classNamed(name, loader);
            } catch (ClassNotFoundException | LinkageError e) {
                // The next loader may have it.
            }
        }
        throw new IncompatibleException("The server uses the class " + name + ", which this client lacks.");
    }
}
