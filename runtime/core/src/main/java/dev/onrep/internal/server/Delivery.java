package dev.onrep.internal.server;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts into words how far one actor has come on its way to one client, from the channel and the shadow that send it. */
public final class Delivery {
    private static final String CURRENT = "current";

    private final ServerActor actor;
    private final RemoteClient client;
    private final @Nullable Channel channel;
    private final Audience audience;
    private final Verdict verdict;
    private final LiveFields live;

    public Delivery(ServerActor actor, RemoteClient client, Verdict verdict, References world, Limits limits) {
        this.actor = actor;
        this.client = client;
        channel = client.view == null ? null : client.view.channels.of(actor);
        this.verdict = verdict;
        audience = Audience.of(actor.source.owningClient() == client, actor.source.isAutonomous());
        live = new LiveFields(actor, world, limits);
    }

    /** {@return a sentence on whether the client holds the actor} */
    public String holding(String player, String name) {
        boolean relevant = verdict == Verdict.RELEVANT;
        String lacks = actor.source.isBuiltByClients()
                ? player
                        + (actor.pristine
                                ? " has only the level's copy of " + name
                                : " gets no updates for its copy of " + name)
                : player + " does not hold " + name;
        String soon = actor.touched
                ? "at the end of this tick"
                : "within " + (actor.polled ? Relevancy.POLL_NANOS : Relevancy.SCAN_NANOS) / 1_000_000 + " ms";
        if (channel == null && !relevant) {
            return lacks
                    + (actor.source.isBuiltByClients()
                            ? ", and gets none of its multicasts."
                            : ", and gets neither its fields nor its multicasts.");
        } else if (channel == null) {
            return lacks
                    + (actor.pristine && !actor.forced
                            ? ", which has been dormant from the start."
                            : " yet. The server will notice " + soon + ".");
        } else if (channel.state != Channel.State.OPEN) {
            return lacks + " yet. It waits for room in the byte budget.";
        } else if (verdict == Verdict.FAR) {
            return player + " still holds " + name + ", for about a second after it left the range.";
        } else if (!relevant) {
            return player + " still holds " + name + ". The server will notice " + soon + ".";
        }
        return channel.baseline() == Ticks.NEVER
                ? player + " has been sent " + name + ", and has yet to acknowledge it."
                : player + " holds " + name + ".";
    }

    /** {@return a line for each field, if any is on its way} The three numbers of a location or rotation share one. */
    public List<String> fields() {
        boolean open = channel != null && channel.state == Channel.State.OPEN;
        if (verdict == Verdict.HIDDEN || !(open || (actor.pristine && verdict == Verdict.RELEVANT))) {
            return List.of();
        }
        Map<String, String> states = new LinkedHashMap<>();
        for (Field field : actor.source.layout().fields()) {
            int index = field.index();
            if (index == BuiltIn.OWNER || (index >= BuiltIn.TRANSFORM && index < BuiltIn.TELEPORTS)) {
                states.merge(
                        field.property().name().replaceAll("\\..*", ""),
                        stateOf(field),
                        (one, other) -> one.equals(CURRENT) ? other : one);
            } else if (index >= BuiltIn.COUNT) {
                states.put(field.label(), stateOf(field));
            }
        }
        return states.entrySet().stream()
                .map(state -> state.getKey() + ": " + state.getValue())
                .toList();
    }

    private String stateOf(Field field) {
        int index = field.index();
        if (!actor.shadow.isOn(index)) {
            return "hidden by CUSTOM, because preReplication has switched it off";
        } else if (!field.isVisible(audience, false)) {
            return "hidden by " + field.property().condition()
                    + (field.isVisible(audience, true) ? " since the actor arrived" : "");
        } else if (BuiltIn.isTransform(index) && !actor.source.replicatesMovement()) {
            return "sent only with the spawn, unless setReplicateMovement(true)";
        } else if (live.failures.containsKey(index)) {
            return "cannot be sent: " + live.failures.get(index);
        } else if (!field.isVisible(actor.audienceOf(client), false)) {
            return "revealed in this tick, and goes at its end" + remarks(index);
        }
        boolean seen = live.values.agree(actor.asBuilt == null ? actor.shadow.values : actor.asBuilt, index);
        return (seen ? progress(index) : waitForALook()) + remarks(index);
    }

    private String waitForALook() {
        if (!actor.forced && !actor.isAwake()) {
            return "written while dormant, so it needs flushNetDormancy()";
        } else if (!actor.forced && actor.intervalNanos > 0) {
            return "waiting on the update frequency, which is one look in " + actor.intervalNanos / 1_000_000 + " ms";
        }
        return "written in this tick, and goes at its end";
    }

    private String progress(int field) {
        if (channel == null || !selected(channel.baseline()).get(field)) {
            return CURRENT;
        }
        BitSet unsent = selected(channel.table.sentTick(channel.index));
        if (unsent.get(field)) {
            return "waiting on the byte budget";
        }
        long queued = requireNonNull(client.view)
                .frames
                .unsentBytes(channel, tick -> !selected(tick).get(field));
        if (queued > 0) {
            return "waiting on the byte budget, with " + queued + " bytes of the reliable stream still to send";
        }
        return unsent.isEmpty() && channel.table.dirty.get(channel.index)
                ? "lost on the way, and waiting on the byte budget"
                : "in flight";
    }

    private BitSet selected(long baseline) {
        return actor.shadow.selected(baseline, audience);
    }

    private String remarks(int field) {
        List<String> missing = new ArrayList<>();
        live.mentions.getOrDefault(field, Map.of()).forEach((id, target) -> {
            ServerActor other = client.actor(id);
            if (other == null || !client.holds(other)) {
                missing.add(other == null || other.destroyed ? "the destroyed " + target : target.toString());
            }
        });
        String clamped = live.clampings.containsKey(field) ? "; clamped, because " + live.clampings.get(field) : "";
        return missing.isEmpty()
                ? clamped
                : clamped + "; null in place of " + missing.get(0)
                        + (missing.size() > 1 ? " and " + (missing.size() - 1) + " more" : "")
                        + ", which this client does not hold";
    }
}
