package dev.onrep.testkit;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.util.List;

/** Counts the calls that reach it. */
@NetClass
abstract class Counter extends Actor {
    @Replicated
    int value;

    int reliable;
    int unreliable;
    int limited;

    /** Spawns one for the newest player, and waits until all hold it. */
    static Counter spawn(Rig rig) {
        List<PlayerController> players = rig.server.getActors(PlayerController.class);
        Counter counter = rig.server.spawn(Counter.class, fresh -> fresh.setOwner(players.get(players.size() - 1)));
        rig.run(2);
        return counter;
    }

    static Counter on(NetWorld world) {
        return world.getActors(Counter.class).get(0);
    }

    @Server(reliable = true)
    abstract void serverSure(byte[] data);

    void serverSure_Implementation(byte[] data) {
        reliable++;
    }

    @Server
    abstract void serverLoose();

    void serverLoose_Implementation() {
        unreliable++;
    }

    @Server(reliable = true, maxPerSecond = 2)
    abstract void serverLimited();

    void serverLimited_Implementation() {
        limited++;
    }

    @Client(reliable = true)
    abstract void clientSure();

    void clientSure_Implementation() {
        reliable++;
    }
}
