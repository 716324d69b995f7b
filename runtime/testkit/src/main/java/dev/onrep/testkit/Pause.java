package dev.onrep.testkit;

import dev.onrep.NetWorld;
import dev.onrep.internal.probe.WorldProbe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stops the game in all of a session's worlds, until it is closed. Replication goes on. */
final class Pause implements AutoCloseable {
    private final Roster roster;
    private final Map<NetWorld, NetWorld> serverByClient = new HashMap<>();

    Pause(Roster roster) {
        this.roster = roster;
        roster.clients().forEach(client -> serverByClient.put(client, roster.serverOf(client)));
        for (NetWorld server : roster.servers()) {
            WorldProbe.of(server)
                    .pauseWith(roster.clients().stream()
                            .filter(client -> roster.serverOf(client) == server)
                            .map(WorldProbe::of)
                            .toList());
        }
    }

    /** The step up to which a client may still run is in its old server's count, and means nothing on another. */
    void followTravels() {
        serverByClient.forEach((client, server) -> {
            if (roster.serverOf(client) != server) {
                WorldProbe.of(client).pauseWith(List.of());
            }
        });
    }

    @Override
    public void close() {
        roster.servers().forEach(server -> WorldProbe.of(server).resume());
        roster.clients().forEach(client -> WorldProbe.of(client).resume());
    }
}
