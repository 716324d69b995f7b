package dev.onrep.internal.server.change;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.schema.Field;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorListener;
import dev.onrep.internal.world.MoveLog;
import dev.onrep.internal.world.Movement;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.Ownership;
import dev.onrep.internal.world.ReplicationSettings;
import dev.onrep.internal.world.Stepping;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Records what the game does to a level's actors as it happens, and applies those events at the start of the next round. */
public final class ActorEvents implements ActorListener {
    private record Switch(TrackedActor actor, Field field) {}

    public final MoveLog moves = new MoveLog();

    /** The actors whose relevancy may have changed with the events of the last {@link #take()}. */
    public final List<TrackedActor> reconsidered = new ArrayList<>();

    private final ActorTable actors;
    private final ChangeScanner changes;
    private final PreReplication hooks;
    private final Round round;
    private final List<TrackedActor> withEvents = new ArrayList<>();

    /** These are stamped when events are taken, because the hook of an actor that ends play runs between two rounds. */
    private final List<Switch> switches = new ArrayList<>();

    public ActorEvents(ActorTable actors, ChangeScanner changes, PreReplication hooks, Round round) {
        this.actors = actors;
        this.changes = changes;
        this.hooks = hooks;
        this.round = round;
    }

    @Override
    public void added(NetCore core) {
        if (core instanceof ActorCore actor) {
            addActor(actor);
            return;
        }
        // A component that a placed actor gets in its set-up comes along when that actor is added.
        TrackedActor root = actors.withId(core.actorCore().id);
        if (root != null) {
            componentsOf(root).arriving.add(actors.add(core, root));
            root.page.hasAddedHook |= core.type.hasPreReplication ? 1L << root.row() : 0;
            flush(root);
        }
    }

    @Override
    public void flushed(ActorCore actor) {
        TrackedActor record = actors.withId(actor.id);
        if (record != null) {
            flush(record);
        }
    }

    @Override
    public void settingsChanged(ActorCore actor) {
        TrackedActor record = actors.withId(actor.id);
        if (record != null) {
            record.settingsChanged = true;
            note(record);
        }
    }

    /** Runs {@code preReplication} for the last state. That state is sent after {@code endPlay}, when the hook can no longer run. */
    @Override
    public void ending(NetCore core) {
        TrackedActor record = actors.withId(core.carrier().id);
        if (record == null || !record.actor().settings.replicates()) {
            return;
        }
        if (core instanceof ActorCore) {
            record.actor().preReplicateAll();
        } else {
            core.preReplicate();
        }
    }

    @Override
    public void withdrawn(NetCore component) {
        TrackedActor member = actors.withId(component.id);
        if (member != null) {
            requireNonNull(member.root.added).arriving.remove(member);
            actors.remove(member);
        }
    }

    @Override
    public void ended(NetCore core, boolean destroyed) {
        TrackedActor record = destroyed ? actors.withId(core.carrier().id) : null;
        if (record == null) {
            return;
        }
        if (core.carrier() == core) {
            record.destroyed = true;
        } else {
            endBuiltComponent(record, core);
        }
        if (core instanceof ActorCore actor) {
            actor.movement.logTo(null, 0);
        }
        note(record.root);
    }

    /** Has an actor compared in the next round, whatever its dormancy and frequency. */
    public void flush(TrackedActor actor) {
        actor.root.flushed = true;
        note(actor.root);
    }

    /** Has a prediction ack sent to the owner, who must learn that its call was received even if the call changes nothing. */
    public void acknowledgePrediction(TrackedActor actor) {
        actor.root.needsAck = true;
        if (!actor.isAwake()) {
            flushForCall(actor);
        }
    }

    /** Flushes an actor for a call. Listeners hear of it if the actor is dormant, so that a recording gets the same state as the clients. */
    public void flushForCall(TrackedActor actor) {
        flush(actor);
        if (!actor.isAwake()) {
            ActorCore core = actor.actor();
            core.context.announce(listener -> listener.flushedForCall(core));
        }
    }

    /** Switches a {@code CUSTOM} field for all clients, during {@code preReplication}. The switch travels with this round's values. */
    @Override
    public void switched(NetCore carrier, Field field, boolean on) {
        TrackedActor actor = requireNonNull(actors.withId(carrier.id));
        if (on != actor.isFieldOn(field.index())) {
            actor.switchedOff = actor.switchedOff == null ? new BitSet() : actor.switchedOff;
            actor.switchedOff.set(field.index(), !on);
            switches.add(new Switch(actor, field));
            actor.needsAck = true;
            flush(actor);
        }
    }

    public boolean isEmpty() {
        return withEvents.isEmpty() && moves.relocated.isEmpty();
    }

    /** Runs {@code preReplication} for the actors whose events will force a comparison, and then applies all events. */
    public void take() {
        for (int i = 0; i < withEvents.size(); i++) {
            TrackedActor actor = withEvents.get(i);
            if (actor.flushed || (actor.settingsChanged && !actor.pristine)) {
                hooks.runOnce(actor);
            }
        }
        stampSwitches();
        reconsidered.clear();
        for (int i = 0; i < withEvents.size(); i++) {
            TrackedActor actor = withEvents.get(i);
            actor.hasEvents = false;
            if (actor.isTracked()) {
                take(actor);
            }
        }
        withEvents.clear();
        for (int page = 0; page < moves.transformed.wordCount(); page++) {
            if (moves.transformed.word(page) != 0) {
                actors.pages[page].builtInsChanged |= moves.transformed.word(page);
            }
        }
        moves.transformed.clear();
    }

    private void stampSwitches() {
        for (int i = 0; i < switches.size(); i++) {
            TrackedActor actor = switches.get(i).actor();
            if (actor.isTracked()) {
                changes.stamper
                        .at(actor.page, actor.row())
                        .switched(switches.get(i).field());
            }
        }
        switches.clear();
    }

    private void addActor(ActorCore core) {
        TrackedActor actor = actors.add(core, null);
        actor.settingsChanged = true;
        actor.flushed = !actor.pristine;
        note(actor);
        core.movement.logTo(moves, actor.slot);
        if (actor.pristine) {
            changes.fillPristine(actor);
        }
        core.components().filter(each -> each.carrier() == each).forEach(this::added);
    }

    /** The next round takes the component's last state. */
    private void endBuiltComponent(TrackedActor actor, NetCore component) {
        componentsOf(actor).builtOneEnded = true;
        actor.ended = actor.ended == null ? new EndedComponents(actor.layout) : actor.ended;
        actor.ended.add(component, round.number() + 1);
    }

    /** A component may have fields for the owner alone, so the first one has the owner's channel looked at again. */
    private static AddedComponents componentsOf(TrackedActor actor) {
        actor.settingsChanged |= actor.owner != null && actor.looksAlikeToAll();
        return actor.page.componentsOf(actor);
    }

    private void note(TrackedActor actor) {
        if (!actor.hasEvents) {
            actor.hasEvents = true;
            withEvents.add(actor);
        }
    }

    private void take(TrackedActor actor) {
        if (actor.added != null) {
            actor.added.takeEvents(round.number(), actors.destroyedComponents);
            actor.page.noteMembers(actor.row(), actor.added);
        }
        if (actor.hasVisibleIf()) {
            actors.withVisibleIf.set(actor.slot);
        }
        if (actor.settingsChanged) {
            takeOwner(actor);
            takeSettings(actor);
        }
        // Clients may lack the class of an actor that the game hides, so that is noted as used only once one is sent.
        if (actor.channels > 0 || (actor.everReplicated && !actor.polled && (actor.global || !actor.placeless))) {
            actors.noteUsed(actor);
        }
        if (actor.settingsChanged || (actor.flushed && (actor.pristine || actor.polled))) {
            reconsidered.add(actor);
        }
        actor.pristine &= !actor.flushed;
        if ((actor.flushed || actor.destroyed) && actor.actor().settings.replicates() && !actor.pristine) {
            changes.force(actor);
        }
        if (actor.destroyed && !actor.leaving) {
            actor.leaving = true;
            actors.leaving.add(actor);
            actors.listIfKnown(actor);
        }
        actor.settingsChanged = false;
        actor.flushed = false;
    }

    /** A new owner must get the values as they are now, and not those that the row has kept for the old one. */
    private static void takeOwner(TrackedActor actor) {
        Ownership ownership = actor.actor().ownership;
        if (actor.owner != ownership.client() || actor.autonomous != ownership.isAutonomous()) {
            actor.owner = ownership.client();
            actor.autonomous = ownership.isAutonomous();
            actor.needsAck = true;
            actor.flushed = true;
        }
    }

    private void takeSettings(TrackedActor actor) {
        ActorCore core = actor.actor();
        ReplicationSettings settings = core.settings;
        ReplicationSettings rules = core.ownership.anchor().settings;
        actor.everReplicated |= settings.replicates();
        actor.polled = settings.replicates() && core.ownership.isPolled();
        actor.global = rules.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                || (!rules.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)
                        && Float.isInfinite(rules.cullDistance()));
        actor.priority = settings.priority();
        Stepping stepping = core.stepping();
        if (stepping != null && stepping.hasSetting()) {
            actor.page.resimulated |= 1L << actor.row();
        }
        actor.cullDistance = rules.cullDistance();
        Movement place = core.ownership.anchor().movement;
        moves.setPlace(actor.slot, place.x(), place.y(), place.z());
        actor.placeless = rules.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                || rules.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER);
        actor.page.configure(
                actor.row(),
                settings.replicates() && !settings.has(ReplicationSettings.Flag.DORMANT),
                settings.intervalNanos(),
                core.movement.isReplicated());
        actors.awakePages.set(actor.slot >>> Page.ROW_BITS, actor.page.awake != 0);
    }
}
