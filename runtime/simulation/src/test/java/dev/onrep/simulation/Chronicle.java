package dev.onrep.simulation;

import dev.onrep.Actor;
import dev.onrep.EndPlayReason;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.WorldListener;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The oracle's record of the server, taken at the end of each tick. */
final class Chronicle implements WorldListener {
    /** The half second in which the server must notice that a piece is relevant. */
    private static final int NOTICE_TICKS = Simulation.TICKS_PER_SECOND / 2 + 1;

    /** The pieces of this level, until the end of the tick that destroys them. */
    final List<Biography> living = new ArrayList<>();

    final Openings openings = new Openings();
    final BitSet stalledTicks = new BitSet();

    int now;
    boolean sawOutOfBounds;

    /** The ticks by which a pause may hold up whatever the server does by its clock. */
    int slack;

    private final Map<Trait.Name, Biography> biographies = new HashMap<>();
    private final Set<Trait.Name> destroyed = new HashSet<>();
    private final Map<Integer, Sight> sights = new TreeMap<>();

    @Override
    public void levelLoaded(NetWorld world) {
        living.clear();
        sights.clear();
    }

    @Override
    public void actorEndedPlay(Actor actor, EndPlayReason reason) {
        if (reason == EndPlayReason.DESTROYED) {
            destroyed.add(Trait.Name.of(actor));
            meetPlayers(actor.getWorld());
        }
    }

    void add(Piece piece) {
        Biography biography = new Biography(piece, slack);
        Violation.unless(biographies.put(piece.name(), biography) == null, 5, piece, "has an earlier actor's name");
        living.add(biography);
        if (piece.rules.placed) {
            biography.record(now);
        }
    }

    private void meetPlayers(NetWorld server) {
        follow();
        for (PlayerController controller : server.getActors(PlayerController.class)) {
            if (Guest.numberOf(controller) != Guest.NOBODY) {
                sights.computeIfAbsent(Guest.numberOf(controller), player -> new Sight(controller, now))
                        .look();
            }
        }
        follow();
    }

    void record(NetWorld server) {
        meetPlayers(server);
        sights.values().removeIf(sight -> sight.controller.isDestroyed());
        for (Biography biography : living) {
            biography.record(now);
            sights.values().forEach(sight -> biography.recordSight(now, sight, stalledTicks));
            Piece piece = biography.piece;
            // A piece that nobody holds is not looked at, and a player who is away may not get it.
            sawOutOfBounds |= piece.level > Piece.MAX_LEVEL
                    && piece.rules.lag == 0
                    && sights.keySet().stream()
                            .filter(player -> !server.getGameMode(Arena.class).isAway(sights.get(player).controller))
                            .anyMatch(player ->
                                    biography.wasRelevant(player, Math.max(0, now - NOTICE_TICKS - slack), now));
        }
        living.removeIf(biography -> biography.piece.isDestroyed());
    }

    /** Keeps up with what depends on a moment within a tick: where a lost view target was, and who could see an orphan. */
    void follow() {
        sights.values().forEach(Sight::look);
        for (Biography biography : living) {
            Rules rules = biography.piece.rules;
            Actor owner = biography.piece.getOwner();
            rules.keptFor = owner != null ? null : rules.owner != null ? rules.wouldBeKeptFor : rules.keptFor;
            rules.owner = owner;
        }
        for (Biography biography : living) {
            Piece piece = biography.piece;
            piece.rules.wouldBeKeptFor = Sight.guards(Sight.deferredTo(piece))
                    ? sights.values().stream()
                            .filter(sight -> sight.usuallyAllows(piece, false))
                            .map(sight -> sight.controller)
                            .collect(Collectors.toSet())
                    : null;
        }
    }

    Biography of(Trait.Name name) {
        return biographies.get(name);
    }

    boolean isDestroyed(Trait.Name name) {
        return destroyed.contains(name);
    }

    BitSet playersWho(Predicate<Sight> test) {
        BitSet players = new BitSet();
        sights.values().stream().filter(test).forEach(sight -> players.set(sight.player));
        return players;
    }

    /** Null while the player has no controller in this level. */
    Sight sightOf(int player) {
        return sights.get(player);
    }
}
