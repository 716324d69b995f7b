package dev.onrep.spi.module;

import dev.onrep.Actor;
import dev.onrep.ActorComponent;
import dev.onrep.Controller;
import dev.onrep.Level;
import dev.onrep.Pawn;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorListener;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.NetObject;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What a module may do to a world with authority, beyond the public API. It is for the ticking thread. Games do not use it. */
public final class AuthorityView {
    /** Hears what the game does to actors. */
    public interface Observer {
        /** An actor has been constructed, or a component has been added to one. */
        void added(NetObject object);

        /** An actor's owner, parent or settings may have changed, or it has lost a component. */
        void rearranged(Actor actor);

        /** An actor has ended play. */
        void ended(Actor actor);
    }

    /** What only the runtime's public package can do. */
    public record Actions(
            Function<Controller, @Nullable Pawn> spawnDefaultPawn,
            Function<Level, List<ClassLoader>> classLoaders,
            LongConsumer skipTime,
            Consumer<String> dismissPlayer,
            Consumer<String> close) {}

    private final WorldContext context;
    private final Actions actions;
    private @Nullable ActorListener listener;

    /** Only the runtime makes one. */
    @SuppressWarnings("exports")
    public AuthorityView(WorldContext context, Actions actions) {
        this.context = context;
        this.actions = actions;
    }

    /** Replaces this view's observer, or with null removes it. */
    public void observe(@Nullable Observer observer) {
        if (listener != null) {
            context.removeListener(listener);
        }
        listener = observer == null ? null : listenerFor(observer);
        if (listener != null) {
            context.addListener(listener);
        }
    }

    private static ActorListener listenerFor(Observer observer) {
        return new ActorListener() {
            @Override
            public void added(NetCore core) {
                observer.added(core.object());
            }

            @Override
            public void flushed(ActorCore actor) {}

            @Override
            public void settingsChanged(ActorCore actor) {
                if (actor.constructed() instanceof Actor made) {
                    observer.rearranged(made);
                }
            }

            @Override
            public void ended(NetCore core, boolean destroyed) {
                if (core.object() instanceof Actor actor) {
                    observer.ended(actor);
                } else if (destroyed) {
                    settingsChanged(core.actorCore());
                }
            }
        };
    }

    /** {@return a new watch over fields in this world} */
    public <T> ChangeWatch<T> newWatch() {
        return new ChangeWatch<>(context);
    }

    /** {@return the loaders of the game's own classes in a level} */
    public List<ClassLoader> classLoadersOf(Level level) {
        return actions.classLoaders().apply(level);
    }

    /** {@return the game's time} */
    public long gameNanos() {
        return context.clock.gameNanos();
    }

    /** {@return a time that goes on through a pause} */
    public long networkNanos() {
        return context.clock.networkNanos();
    }

    /** Moves the game's time ahead to a moment, unless it is there already. No step and no timer runs for what is skipped. */
    public void skipTo(long gameNanos) {
        actions.skipTime().accept(Math.max(0, gameNanos - gameNanos()));
    }

    /** Has the actors that are spawned from now on wait with {@code beginPlay}, until {@link #beginHeld} or the end of the login. */
    public void holdBeginPlay() {
        context.lifecycle.hold();
    }

    /** Begins play for the actors that were held. */
    public void beginHeld() {
        context.lifecycle.beginHeld();
    }

    /** Ends play for the destroyed now, and not at the end of the tick. */
    public void endDestroyed() {
        context.lifecycle.endDestroyed();
    }

    /**
     * Offers a component to its actor's {@code beginPlay}. If that adds one of the same class it gets this one, and {@code runsSetUp}
     * is handed the set-up to run.
     */
    public void offerToBeginPlay(ActorComponent component, Consumer<Runnable> runsSetUp) {
        context.components.offer(NetCore.of(component), runsSetUp);
    }

    /** {@return what the game mode gives a controller for a pawn, or null if that is nothing or it has thrown} */
    public @Nullable Pawn spawnDefaultPawnFor(Controller controller) {
        return context.faults.guardOrNull(() -> actions.spawnDefaultPawn().apply(controller));
    }

    /** {@return what game code has thrown, or null} */
    public static @Nullable Throwable attempt(Runnable gameCode) {
        return Guard.attempt(gameCode::run);
    }

    /** {@return an error as a part of a message, with nothing in it that could steer a terminal} */
    public static String describe(Throwable error) {
        return Faults.printable(Faults.describe(error));
    }

    /** Kicks the client with a player id, as a newer login to this world would. */
    public void dismissPlayer(String playerId) {
        actions.dismissPlayer().accept(playerId);
    }

    /** Closes the world at the end of this tick or the next, with a message for {@code getDisconnect}. */
    public void close(String message) {
        actions.close().accept(message);
    }
}
