package dev.onrep;

import dev.onrep.internal.server.Delivery;
import dev.onrep.internal.server.RemoteClient;
import dev.onrep.internal.server.ServerActor;
import dev.onrep.internal.server.Verdict;
import dev.onrep.internal.state.Faults;
import dev.onrep.spi.Rpc;
import java.util.ArrayList;
import java.util.List;

/** Answers "why didn't it replicate?" for one actor and one player. */
final class Explanation {
    private final WorldCore world;
    private final ActorCore core;
    private final PlayerController viewer;
    private final List<String> lines = new ArrayList<>();

    Explanation(WorldCore world, ActorCore core, PlayerController viewer) {
        for (ActorCore each : List.of(core, viewer.core)) {
            if (each.world != world) {
                throw new IllegalArgumentException(
                        each + " belongs to " + each.world + ". To explain it, pass the copy that " + world + " has.");
            }
        }
        this.world = world;
        this.core = core;
        this.viewer = viewer;
    }

    List<String> lines() {
        Player player = viewer.player;
        if (player == null || player.controller != viewer) {
            lines.add(viewer + " has no player. It has left, or has a new controller since a travel.");
        } else if (player.client == null) {
            lines.add(player.label() + " is the local player, and shares the server's " + core + ". Nothing is sent.");
        } else {
            if (core.destroyed || core.record == null) {
                lines.add(core + " is destroyed, so " + player.label() + " gets nothing more of it.");
            } else {
                describe(player.label(), core.record, player.client);
            }
            lines.addAll(player.client.droppedCalls(core.id));
        }
        return lines.stream().map(Faults::printable).toList();
    }

    private void describe(String player, ServerActor record, RemoteClient client) {
        RelevancyRules.Reasoned relevancy = world.relevancy.reasoned(core, viewer);
        Delivery delivery = new Delivery(record, client, relevancy.verdict(), world.actors, world.limits);
        lines.add(delivery.holding(player, core.toString()));
        lines.add("It is " + (relevancy.verdict() == Verdict.RELEVANT ? "" : "not ") + "relevant, because "
                + String.join(", and ", relevancy.reasons()) + ".");
        if (!core.world.play.hasBegun()) {
            lines.add("It has not begun play, because the game mode has not called super.startPlay().");
        }
        delivery.fields().forEach(field -> lines.add("  " + field));
        boolean hasOwnersCalls = core.type.layout.methods().stream()
                .anyMatch(method -> method.rpc().kind() != Rpc.Kind.MULTICAST);
        if (hasOwnersCalls && core.ownership.player() != viewer) {
            lines.add(
                    "This player does not own it, so its client drops its @Server calls and gets none of its @Client calls.");
        }
    }
}
