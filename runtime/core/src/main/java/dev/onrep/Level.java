package dev.onrep;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.world.ActorTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A named stage: its game mode, and the actors placed in it. Build one for each map, and give it to
 * {@link NetWorld.Builder#level}. Each side builds the placed actors itself, so both need the same level. Immutable, and
 * safe to share between worlds.
 */
public final class Level {
    record Placement<A extends Actor>(String name, Class<A> type, Consumer<? super A> setUp) {
        void setUp(Actor actor) {
            setUp.accept(type.cast(actor));
        }
    }

    /**
     * What one protocol places.
     *
     * @param hash a checksum of the names and classes that it keeps
     * @param newer the positions of those that it lacks
     */
    record Placements(List<Placement<?>> kept, int hash, List<Integer> newer) {}

    final Class<? extends GameMode> gameMode;
    final List<Placement<?>> placements;
    private final String name;
    private final List<ClassLoader> classLoaders;
    private final Map<Integer, Placements> byProtocol = new ConcurrentHashMap<>();

    private Level(Builder builder) {
        name = builder.name;
        gameMode = builder.gameMode;
        placements = List.copyOf(builder.placements.values());
        classLoaders = findClassLoaders();
    }

    Placements placementsAt(int protocol) {
        return byProtocol.computeIfAbsent(protocol, this::select);
    }

    List<String> placedNames() {
        return placements.stream().map(Placement::name).collect(toFixedList());
    }

    /** Returns the class of each actor that a protocol places, in their order. */
    Map<String, Class<?>> classesByNameAt(int protocol) {
        Map<String, Class<?>> classes = new LinkedHashMap<>();
        placementsAt(protocol).kept().forEach(placement -> classes.put(placement.name(), placement.type()));
        return classes;
    }

    private Placements select(int protocol) {
        List<Placement<?>> kept = new ArrayList<>();
        List<Integer> newer = new ArrayList<>();
        int hash = 1;
        for (Placement<?> placement : placements) {
            if (ActorTypes.of(placement.type()).since > protocol) {
                newer.add(kept.size() + newer.size());
            } else {
                kept.add(placement);
                hash = 31 * hash + (placement.name() + '\0' + placement.type().getName()).hashCode();
            }
        }
        return new Placements(kept, hash, newer);
    }

    /** {@return a builder for a level, which the server names to its clients by this name} */
    public static Builder builder(String name) {
        return new Builder(requireNonNull(name));
    }

    /** {@return the level's name} */
    public String getName() {
        return name;
    }

    /** The loaders of the game's own classes in this level. */
    List<ClassLoader> classLoaders() {
        return classLoaders;
    }

    private List<ClassLoader> findClassLoaders() {
        return Stream.<Class<?>>concat(Stream.of(gameMode), placements.stream().map(Placement::type))
                .filter(type -> type != GameMode.class)
                .map(Class::getClassLoader)
                .distinct()
                .collect(toFixedList());
    }

    @Override
    public String toString() {
        return name;
    }

    /**
     * Collects the parts of a level. Get one from {@link Level#builder} to describe a map. Not safe for use by several
     * threads.
     */
    public static final class Builder {
        private final String name;
        private final Map<String, Placement<?>> placements = new LinkedHashMap<>();
        private Class<? extends GameMode> gameMode = GameMode.class;

        private Builder(String name) {
            this.name = name;
        }

        /** {@return this builder} The default is a plain {@link GameMode}. */
        public Builder gameMode(Class<? extends GameMode> type) {
            gameMode = requireNonNull(type);
            return this;
        }

        /** {@return this builder} Places an actor under a name that is unique in the level. */
        public Builder place(String actorName, Class<? extends Actor> type) {
            return place(actorName, type, actor -> {});
        }

        /** {@return this builder} Places an actor, which {@code setUp} prepares on each side that builds it. */
        public <A extends Actor> Builder place(String actorName, Class<A> type, Consumer<? super A> setUp) {
            ActorTypes.of(type);
            if (GameState.class.isAssignableFrom(type)) {
                throw new IllegalArgumentException(GameState.onlyOne(type));
            }
            Placement<A> placement = new Placement<>(requireNonNull(actorName), type, requireNonNull(setUp));
            if (placements.putIfAbsent(actorName, placement) != null) {
                throw new IllegalArgumentException(
                        "The level " + name + " already places an actor named " + actorName + ".");
            }
            return this;
        }

        /** {@return the level} */
        public Level build() {
            return new Level(this);
        }
    }
}
