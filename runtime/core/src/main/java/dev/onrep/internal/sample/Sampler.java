package dev.onrep.internal.sample;

import dev.onrep.NetMode;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorListener;
import dev.onrep.internal.world.ActorType;
import dev.onrep.internal.world.ActorTypes;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.ReplicationSettings;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.internal.world.component.ComponentLifecycle;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Notes what happens to a world's actors, and at the end of each tick logs what has come into view, changed or left. */
public final class Sampler implements ActorListener {
    private record Call(Sampled target, int method, Bits arguments) {}

    private final WorldContext context;
    private final Consumer<SampleLog> reader;
    private final SampleLog log = new SampleLog();
    private final PlaceSampling places;
    private final FieldSampling fields;
    private final Map<NetCore, Sampled> records = new HashMap<>();
    private final Map<ClassLayout, List<SamplePage>> pagesByLayout = new HashMap<>();
    private final List<SamplePage> pages = new ArrayList<>();

    /** The actors that something has happened to. */
    private final List<Sampled> noted = new ArrayList<>();

    private final List<Call> calls = new ArrayList<>();

    /** The game state of the level that the log is in. */
    private @Nullable ActorCore gameState;

    private LongMap<Sampled> open = new LongMap<>();
    private long samples;
    private boolean hasStopped;
    private boolean isLevelOver;

    /** The sampler listens to the world from now on, so make it before the first level. */
    public Sampler(WorldContext context, LongFunction<@Nullable Replica> replicas, Consumer<SampleLog> reader) {
        this.context = context;
        this.reader = reader;
        places = new PlaceSampling(context, log, replicas);
        fields = new FieldSampling(context, log, places);
        context.addListener(this);
        context.router.addTap(this::multicast);
    }

    /** Lets go of all copies, for good. */
    public void stop() {
        hasStopped = true;
        records.clear();
        open = new LongMap<>();
        pages.clear();
        pagesByLayout.clear();
        noted.clear();
        calls.clear();
    }

    @Override
    public void registered(NetCore core) {
        if (hasStopped || core.carrier() != core || core.hasEndedPlay()) {
            return;
        }
        forgetEndedLevel();
        Sampled root = records.get(core.actorCore());
        if (root == null && core instanceof ActorCore) {
            root = new Sampled(core, null);
            records.put(core, root);
        } else if (root != null && !records.containsKey(core)) {
            Sampled component = new Sampled(core, root);
            records.put(core, component);
            root.components.add(component);
        } else {
            fields.namingLocals.forEach(this::logAgain);
            fields.namingLocals.clear();
        }
        note(root);
    }

    @Override
    public void added(NetCore core) {}

    @Override
    public void flushed(ActorCore actor) {
        note(records.get(actor));
    }

    @Override
    public void flushedForCall(ActorCore actor) {
        flushed(actor);
    }

    @Override
    public void settingsChanged(ActorCore actor) {
        note(records.get(actor));
    }

    @Override
    public void switched(NetCore carrier, Field field, boolean on) {
        Sampled record = records.get(carrier);
        if (record != null && on == (record.switchedOff != null && record.switchedOff.get(field.index()))) {
            record.switchedOff = record.switchedOff == null ? new BitSet() : record.switchedOff;
            record.switchedOff.set(field.index(), !on);
            if (on) {
                logAgain(record);
            }
        }
    }

    @Override
    public void ending(NetCore core) {
        if (context.lifecycle.isEndingLevel()) {
            // A client leaves a level in the middle of a tick, which may have brought that level's last calls.
            if (context.isClient && !isLevelOver && gameState != null) {
                sample();
            }
        } else if (context.netMode == NetMode.STANDALONE
                && core.actorCore().settings.replicates()) {
            // As on a server, the hook has its say on the last state before play ends.
            if (core instanceof ActorCore actor) {
                actor.preReplicateAll();
            } else {
                core.preReplicate();
            }
        }
    }

    @Override
    public void withdrawn(NetCore component) {
        Sampled record = records.remove(component);
        if (record != null) {
            record.root.components.remove(record);
        }
    }

    @Override
    public void ended(NetCore core, boolean destroyed) {
        isLevelOver |= context.lifecycle.isEndingLevel();
        Sampled record = records.get(core);
        if (record != null) {
            record.hasEnded = true;
            record.wasDestroyed = destroyed;
        }
        note(records.get(core.actorCore()));
    }

    private void multicast(NetCore carrier, RemoteMethod method, Bits arguments) {
        Sampled target = records.get(carrier);
        if (target != null) {
            calls.add(new Call(target, method.index(), arguments));
            if (method.rpc().isReliable()) {
                note(target.root);
            }
        }
    }

    private void note(@Nullable Sampled actor) {
        if (actor != null && !actor.isNoted) {
            actor.isNoted = true;
            noted.add(actor);
        }
    }

    /** Has every field logged whole, since the copies no longer tell what the log has. */
    private void logAgain(Sampled record) {
        if (record.page != null) {
            record.page.values.clear(record.row);
            note(record.root);
        }
    }

    /** Hands the reader what has happened since the last time, unless the world is in no level. */
    public void sample() {
        if (hasStopped) {
            return;
        }
        samples++;
        places.beginTick();
        forgetEndedLevel();
        ActorCore state = context.actors.gameState();
        if (state == null) {
            calls.clear();
            return;
        }
        boolean isNewLevel = state != gameState;
        if (isNewLevel) {
            gameState = state;
            log.add(SampleLog.Kind.LEVEL, null);
        }
        if (!context.isClient) {
            runHooks();
        }
        while (logFrame(isNewLevel)) {
            isNewLevel = false;
        }
        try {
            reader.accept(log);
        } finally {
            log.clear();
        }
    }

    /** Drops the actors of a level that has ended, before any of the next can be taken for them. */
    private void forgetEndedLevel() {
        if (isLevelOver && !context.lifecycle.isEndingLevel()) {
            isLevelOver = false;
            gameState = null;
            for (Sampled actor : noted) {
                actor.components.forEach(this::forget);
                forget(actor);
            }
            noted.clear();
            calls.clear();
        }
    }

    /** Runs {@code preReplication} wherever the server has not, because no client holds the actor. */
    private void runHooks() {
        for (int i = 0; i < pages.size(); i++) {
            SamplePage page = pages.get(i);
            for (long left = page.hooked; left != 0; left &= left - 1) {
                runHooks(page.members[Long.numberOfTrailingZeros(left)]);
            }
        }
        for (int i = 0; i < noted.size(); i++) {
            Sampled actor = noted.get(i);
            if (hasHooks(actor) && Onlooker.sees(actor.core.actorCore())) {
                runHooks(actor);
            }
        }
    }

    private void runHooks(Sampled actor) {
        ActorCore core = actor.core.actorCore();
        if (actor.hookedIn != samples && core.preReplications == actor.preReplications) {
            core.preReplicateAll();
        }
        actor.hookedIn = samples;
        actor.preReplications = core.preReplications;
    }

    private static boolean hasHooks(Sampled actor) {
        return actor.core.type.hasPreReplication
                || (!actor.components.isEmpty()
                        && actor.components.stream().anyMatch(each -> each.core.type.hasPreReplication));
    }

    /** Returns whether another frame must follow, for an actor that has ended and come back under the same id. */
    private boolean logFrame(boolean isNewLevel) {
        List<Sampled> due = noted.isEmpty() ? List.of() : new ArrayList<>(noted);
        noted.clear();
        for (Sampled actor : due) {
            Sampled namesake = open.get(actor.core.id);
            if (namesake != null && namesake != actor) {
                noted.add(actor);
            } else {
                actor.isNoted = false;
                review(actor);
            }
        }
        for (int i = 0; i < pages.size(); i++) {
            fields.sample(pages.get(i));
        }
        if (isNewLevel) {
            log.add(SampleLog.Kind.END_OF_FRAME, null);
        }
        calls.removeIf(this::logCall);
        for (Sampled actor : due) {
            if (!actor.isNoted) {
                logDepartures(actor);
            }
        }
        log.add(SampleLog.Kind.END_OF_FRAME, null);
        return !noted.isEmpty() && noted.size() < due.size();
    }

    /** Returns false for a call that must wait for the next frame, with its actor. */
    private boolean logCall(Call call) {
        if (call.target.page != null) {
            log.add(SampleLog.Kind.CALL, call.target, call.method, 0, call.arguments);
        }
        return call.target.page != null || !call.target.root.isNoted;
    }

    private void review(Sampled actor) {
        ActorCore core = actor.core.actorCore();
        // What has ended without having begun play, such as a placed actor that was destroyed before a join,
        // is left out of the log.
        boolean wasNeverThere = actor.hasEnded && !core.hasBegunPlay() && !actor.isOpen;
        if (!actor.isPlacementLogged && isPlaced(core) && !wasNeverThere) {
            actor.isPlacementLogged = true;
            log.add(SampleLog.Kind.PLACED, null, 0, core.id, core.placedName());
        }
        boolean seen = Onlooker.sees(core) && !wasNeverThere;
        boolean awake = context.isClient || !core.settings.has(ReplicationSettings.Flag.DORMANT);
        review(actor, seen, awake);
        for (int i = 0; i < actor.components.size(); i++) {
            Sampled component = actor.components.get(i);
            review(component, seen && component.core.id > 0, awake);
        }
        if (actor.page != null) {
            actor.page.hooked = SamplePage.with(actor.page.hooked, actor.row, awake && hasHooks(actor));
        }
    }

    private void review(Sampled record, boolean seen, boolean awake) {
        if (seen && record.page == null) {
            record.setLayout(newest(record.core.layout()));
            pageWithRoom(record.layout()).add(record);
            record.isInitial = true;
            if (!record.isOpen) {
                record.isOpen = true;
                open.put(record.core.id, record);
                log.add(SampleLog.Kind.OPEN, record);
            }
        }
        SamplePage page = record.page;
        if (page != null && seen) {
            page.forced |= 1L << record.row;
            page.awake = SamplePage.with(page.awake, record.row, awake);
        } else if (page != null) {
            page.remove(record);
            if (record.root == record && isPlaced(record.core.actorCore())) {
                places.rest(record);
            }
        }
    }

    private void logDepartures(Sampled actor) {
        ActorCore core = actor.core.actorCore();
        if (actor.hasEnded || (actor.page == null && !isPlaced(core))) {
            if (actor.isOpen) {
                log.add(
                        actor.wasDestroyed && actor.page != null ? SampleLog.Kind.DESTROY : SampleLog.Kind.CLOSE,
                        actor);
            }
            if (actor.hasEnded && isPlaced(core) && core.settings.replicates()) {
                log.add(SampleLog.Kind.PLACED, null, 0, 0, core.placedName());
            }
            Consumer<Sampled> drop = actor.hasEnded ? this::forget : this::close;
            actor.components.forEach(drop);
            drop.accept(actor);
        } else if (!actor.components.isEmpty()) {
            for (Sampled component : List.copyOf(actor.components)) {
                // The end of a component of an actor that is out of view is out of view too.
                if (component.hasEnded && (actor.page != null || !component.isOpen)) {
                    if (component.isOpen) {
                        log.add(SampleLog.Kind.DESTROY, component);
                    }
                    actor.components.remove(component);
                    forget(component);
                }
            }
        }
    }

    private void close(Sampled record) {
        if (record.page != null) {
            record.page.remove(record);
        }
        if (record.isOpen) {
            record.isOpen = false;
            open.remove(record.core.id);
        }
    }

    private void forget(Sampled record) {
        close(record);
        records.remove(record.core);
        fields.namingLocals.remove(record);
    }

    private static boolean isPlaced(ActorCore core) {
        return core.isBuiltByClients() && core.placedName() != null;
    }

    private SamplePage pageWithRoom(ClassLayout layout) {
        List<SamplePage> same = pagesByLayout.computeIfAbsent(layout, key -> new ArrayList<>());
        for (int i = same.size() - 1; i >= 0; i--) {
            if (same.get(i).used != -1) {
                return same.get(i);
            }
        }
        SamplePage page = new SamplePage(layout);
        same.add(page);
        pages.add(page);
        return page;
    }

    /** A client that speaks an older protocol makes its actors with that protocol's types, but they are the same objects. */
    private static ClassLayout newest(ClassLayout layout) {
        ActorType type = ActorTypes.of(layout.actorClass().asSubclass(NetObject.class));
        for (Class<?> component : layout.components()) {
            type = ComponentLifecycle.typeWith(type, ActorTypes.of(component.asSubclass(NetObject.class)));
        }
        return type.layout;
    }
}
