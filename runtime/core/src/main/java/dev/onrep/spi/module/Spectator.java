package dev.onrep.spi.module;

import static java.util.Objects.requireNonNull;

import dev.onrep.Actor;
import dev.onrep.GameState;
import dev.onrep.Level;
import dev.onrep.internal.collection.EditedValue;
import dev.onrep.internal.sample.Onlooker;
import dev.onrep.internal.sample.SampleLog;
import dev.onrep.internal.sample.Sampled;
import dev.onrep.internal.sample.Sampler;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.wire.Bits;
import dev.onrep.wire.EncodedValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A world's changes from tick to tick. On a client that is all that it holds. With authority it is what a player could see who owns nothing
 * and is near everything, and whom no {@code isNetRelevantFor} override turns away. Games do not use it.
 */
public final class Spectator {
    /** Hears of the changes in frames. In each, placements and openings come first, then values, then multicasts, then removals. */
    public interface Listener {
        /** The frames that follow are of the present tick. A client that leaves a level tells of them before its tick has ended. */
        void changesBegan();

        /** A level has begun, and all that was open is gone. The frame that follows has its first state, and nothing else. */
        void levelBegan(String name, List<String> placedNames);

        /** Each side builds a placed actor under an id, or with 0 no longer has it. */
        void placed(String name, long id);

        /** {@return who hears of an actor that has come into view} A placed actor that goes out of view only stops changing. */
        Subject opened(long id, ReplicatedClass type, @Nullable String placedName);

        /** The frame is complete. A tick has one or more. */
        void frameEnded(double serverSeconds);
    }

    /** Hears of one actor, or of a component that was added to one. A value may be told again although it has not changed. */
    public interface Subject {
        /** {@return who hears of a component that has been added to this actor} */
        Subject added(long id, ReplicatedClass type);

        /** A primitive field has a new packed value. */
        void number(int field, long packed);

        /** Another field has a new value. Only the ticking thread may ask that for its bits. */
        void value(int field, EncodedValue value);

        /** A collection has a new value, which is the one before with some edits. */
        void edited(int field, List<CollectionEdit> edits, EncodedValue value);

        /** A multicast has run. */
        void multicast(int method, Bits arguments);

        /** It is gone, and an actor's components with it. */
        void removed(boolean destroyed);
    }

    private final WorldContext context;
    private final Listener listener;
    private final Function<Level, List<String>> placedNames;
    private final Sampler sampler;
    private final Map<ClassLayout, ReplicatedClass> classes = new HashMap<>();

    /** Starts to follow a world that has no level yet. */
    public Spectator(ModuleHost host, Listener listener) {
        context = host.context;
        this.listener = listener;
        placedNames = host.placedNames;
        sampler = new Sampler(context, host.replicas, this::read);
    }

    /** Tells the listener what has changed. Call this as each tick ends. It runs {@code preReplication} where the server has not. */
    public void look() {
        sampler.sample();
    }

    /** Stops following the world, for good. */
    public void stop() {
        sampler.stop();
    }

    /** {@return the sum of the lengths of the world's ticks} */
    public long tickedNanos() {
        return context.clock.tickedNanos();
    }

    /** {@return whether an actor is in view} */
    public boolean sees(Actor actor) {
        return Onlooker.sees(NetCore.of(actor).actorCore());
    }

    /** Throws {@link IllegalStateException} on any other thread than the world's. */
    public void requireTickingThread(String method) {
        context.requireTickingThread(method);
    }

    private void read(SampleLog log) {
        listener.changesBegan();
        for (int i = 0; i < log.size(); i++) {
            switch (log.kind(i)) {
                case NUMBER -> subject(log, i).number(log.member(i), log.number(i));
                case VALUE -> subject(log, i).value(log.member(i), (EncodedValue) log.value(i));
                case EDITED -> {
                    EditedValue value = (EditedValue) log.value(i);
                    subject(log, i)
                            .edited(
                                    log.member(i),
                                    value.latest.stream()
                                            .map(CollectionEdit::of)
                                            .collect(Collectors.toList()),
                                    value);
                }
                case CALL -> subject(log, i).multicast(log.member(i), (Bits) log.value(i));
                case OPEN -> open(log.subject(i));
                case CLOSE, DESTROY -> subject(log, i).removed(log.kind(i) == SampleLog.Kind.DESTROY);
                case PLACED -> listener.placed((String) log.value(i), log.number(i));
                case LEVEL -> {
                    Level level = requireNonNull(context.front.getLevel());
                    listener.levelBegan(level.getName(), placedNames.apply(level));
                }
                case END_OF_FRAME -> {
                    GameState state = requireNonNull(context.front.getGameState());
                    listener.frameEnded(state.getServerWorldTimeSeconds());
                }
            }
        }
    }

    private void open(Sampled opened) {
        ReplicatedClass type = classes.computeIfAbsent(
                opened.layout(), layout -> new ReplicatedClass(layout, opened.root == opened, context.isClient));
        opened.setHandle(
                opened.core instanceof ActorCore actor
                        ? listener.opened(actor.id, type, actor.placedName())
                        : ((Subject) opened.root.handle()).added(opened.core.id, type));
    }

    private static Subject subject(SampleLog log, int entry) {
        return (Subject) log.subject(entry).handle();
    }
}
