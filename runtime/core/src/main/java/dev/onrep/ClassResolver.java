package dev.onrep;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.client.IncompatibleException;
import dev.onrep.internal.state.LevelOffer;
import dev.onrep.internal.world.ActorType;
import dev.onrep.internal.world.ActorTypes;
import dev.onrep.spi.NetObject;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a client's own copy of a level or class that the server names, or throws {@link IncompatibleException}. */
final class ClassResolver {
    private ClassResolver() {}

    static Level level(LevelOffer offer, WorldSettings settings, Faults faults) {
        Level level = null;
        try {
            level = settings.findLevel(offer.name());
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
    static ActorType type(String name, Class<? extends NetObject> kind, Level level) {
        Stream<Class<?>> gameClasses = Stream.concat(
                Stream.of(level.gameMode), level.placements.stream().map(Level.Placement::type));
        Stream<ClassLoader> loaders = Stream.concat(
                gameClasses.filter(type -> type != GameMode.class).map(Class::getClassLoader),
                Stream.of(Thread.currentThread().getContextClassLoader(), Actor.class.getClassLoader()));
        Class<?> type = loaders.distinct()
                .flatMap(loader -> load(name, loader).stream())
                .findFirst()
                .orElseThrow(() ->
                        new IncompatibleException("The server uses the class " + name + ", which this client lacks."));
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

    private static Optional<Class<?>> load(String name, ClassLoader loader) {
        try {
            return Optional.of(Class.forName(name, false, loader));
        } catch (ClassNotFoundException | LinkageError e) {
            return Optional.empty();
        }
    }
}
