package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.ConnectionState;
import dev.onrep.Disconnect;
import dev.onrep.DisconnectReason;
import dev.onrep.NetRole;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Server;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each cell of the table of where an RPC runs, for reliable and unreliable calls. */
final class RpcRoutingTest extends InEverySetting {
    private NetWorld ada;
    private NetWorld ben;

    @BeforeEach
    void joinTwo() {
        start(EMPTY);
        ada = join();
        ben = join();
    }

    @ParameterizedTest
    @CsvSource({
        "server, ada,    server,    server",
        "server, ada,    client,    ada",
        "server, ada,    multicast, server ada ben",
        "server, nobody, server,    server",
        "server, nobody, client,    server",
        "server, nobody, multicast, server ada ben",
        "server, host,   server,    server",
        "server, host,   client,    server",
        "server, host,   multicast, server ada ben",
        "ada,    ada,    server,    server",
        "ada,    ada,    client,    ada",
        "ada,    ada,    multicast, ada",
        "ben,    ada,    server,    ''",
        "ben,    ada,    client,    ben",
        "ben,    ada,    multicast, ben",
        "ben,    host,   server,    ''",
        "ben,    nobody, server,    ''",
        "ben,    nobody, client,    ben",
        "ben,    nobody, multicast, ben",
    })
    void callRunsWhereTheTableSays(String caller, String owner, String kind, String runsOn) {
        Map<String, NetWorld> worlds = Map.of("server", server, "ada", ada, "ben", ben);
        Beacon beacon = server.spawn(Beacon.class);
        beacon.setOwner(
                switch (owner) {
                    case "ada" -> session.controllerOf(ada);
                    case "host" -> server.getLocalPlayerController();
                    default -> null;
                });
        session.settle();
        worlds.values().forEach(Journal::take);
        Beacon called = caller.equals("server") ? beacon : session.replicaOf(beacon, worlds.get(caller));

        call(called, kind, true);
        session.settle();
        stopLosing();
        call(called, kind, false);
        session.settle();

        worlds.forEach((name, world) -> assertThat(Journal.take(world))
                .as(name)
                .isEqualTo(runsOn.contains(name) ? List.of(kind + " 1", kind + " 2") : List.of()));
    }

    private static void call(Beacon beacon, String kind, boolean reliable) {
        IntConsumer call = switch (kind) {
            case "server" -> reliable ? beacon::serverCall : beacon::serverHint;
            case "client" -> reliable ? beacon::clientCall : beacon::clientHint;
            default -> reliable ? beacon::multicastCall : beacon::multicastHint;
        };
        call.accept(reliable ? 1 : 2);
    }

    @Test
    void localRunIsImmediate() {
        Beacon beacon = server.spawn(Beacon.class);
        beacon.multicastCall(3);
        assertThat(Journal.take(server)).containsExactly("begin", "multicast 3");
    }

    @Test
    void routingFollowsTheOwnerChainAndNotTheRole() {
        Beacon holder = spawnFor(ada, Beacon.class);
        Beacon held = server.spawn(Beacon.class, created -> created.setOwner(holder));
        session.settle();
        Journal.take(server);
        Beacon replica = session.replicaOf(held, ada);

        replica.serverCall(4);
        session.settle();

        assertThat(replica.getLocalRole()).isEqualTo(NetRole.SIMULATED_PROXY);
        assertThat(replica.getNetConnection()).isSameAs(ada.getNetDriver().getServerConnection());
        assertThat(held.getNetConnection().getPlayerController()).isSameAs(session.controllerOf(ada));
        assertThat(Journal.take(server)).containsExactly("server 4");
    }

    @Test
    void callOnAnActorThatIsNotOwnedIsDiagnosedLocally() {
        Beacon beacon = spawnFor(ada, Beacon.class);
        Beacon replica = session.replicaOf(beacon, ben);
        replica.setOwner(ben.getLocalPlayerController());

        replica.serverCall(1);
        replica.serverCall(2);

        assertThat(replica.getOwner()).isNull();
        assertThat(ben.getFaults()).singleElement().satisfies(fault -> {
            assertThat(fault.member()).isEqualTo("Beacon.serverCall");
            assertThat(fault.cause()).contains(beacon.getName(), "does not own");
            assertThat(fault.count()).isEqualTo(2);
        });
    }

    @Test
    void failedValidationDisconnectsOnlyTheCaller() {
        Beacon replica = session.replicaOf(spawnFor(ada, Beacon.class), ada);
        Journal.take(server);

        replica.serverCall(-1);
        replica.serverCall(5);

        Disconnect why = awaitDisconnect(ada);
        assertThat(why.reason()).isEqualTo(DisconnectReason.INVALID_CALL);
        assertThat(why.message()).contains("Beacon.serverCall_Validate");
        assertThat(Journal.take(server)).isEmpty();
        session.assertConverged();
        assertThat(ben.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
    }

    @Test
    void validationThatThrowsStopsOnlyThatCall() {
        Beacon replica = session.replicaOf(spawnFor(ada, Beacon.class), ada);
        Journal.take(server);

        replica.serverCall(Integer.MIN_VALUE);
        replica.serverCall(5);

        assertThatThrownBy(session::settle).hasMessage("from validation");
        session.settle();
        assertThat(Journal.take(server)).containsExactly("server 5");
    }

    @Test
    void failedValidationOfALocalCallIsCounted() {
        server.spawn(Beacon.class).serverCall(-1);

        assertThat(Journal.take(server)).containsExactly("begin");
        assertThat(faults(server, "Beacon.serverCall")).isEqualTo(1);
    }

    @Test
    void callCrossingADestroyNeverReachesTheNextActor() {
        Beacon beacon = spawnFor(ada, Beacon.class);
        session.replicaOf(beacon, ada).serverCall(1);
        beacon.destroy();
        spawnFor(ada, Beacon.class);

        assertThat(Journal.take(server)).containsExactly("begin", "begin", "end DESTROYED");
        assertThat(server.getFaults())
                .singleElement()
                .satisfies(fault -> assertThat(fault.cause()).contains("destroyed"));
        assertThat(ada.getDisconnect()).isEmpty();
    }

    @Test
    void callCrossingAChangeOfOwnerIsDropped() {
        Beacon beacon = spawnFor(ada, Beacon.class);
        session.replicaOf(beacon, ada).serverCall(1);
        beacon.setOwner(session.controllerOf(ben));
        session.settle();

        assertThat(Journal.take(server)).containsExactly("begin");
        assertThat(faults(server, "Beacon.serverCall")).isEqualTo(1);
        assertThat(ada.getDisconnect()).isEmpty();
    }

    @NetClass
    abstract static class LoudBeacon extends Beacon {
        @Override
        void serverCall_Implementation(int number) {
            Journal.note(this, "loud " + number);
            super.serverCall_Implementation(number);
        }

        @Server(reliable = true)
        abstract void serverAim(float angle, String label);

        void serverAim_Implementation(float angle, String label) {
            Journal.note(this, label + " " + angle);
        }
    }

    @Test
    void overrideThatCallsSuperRunsBothBodiesOnce() {
        LoudBeacon replica = session.replicaOf(spawnFor(ada, LoudBeacon.class), ada);
        replica.serverCall(1);
        replica.serverAim(0.5f, "north");
        session.settle();

        assertThat(Journal.take(server)).containsExactly("begin", "loud 1", "server 1", "north 0.5");
    }

    @Test
    void argumentsThatTheServerWouldRefuseAreThrownAtTheCaller() {
        LoudBeacon replica = session.replicaOf(spawnFor(ada, LoudBeacon.class), ada);

        assertThatThrownBy(() -> replica.serverAim(Float.NaN, ""))
                .hasMessageContainingAll("LoudBeacon.serverAim", "NaN");
        assertThatThrownBy(() -> replica.serverAim(0, null)).hasMessageContaining("null is not allowed");
        assertThatThrownBy(() -> replica.serverAim(0, "x".repeat(70_000)))
                .hasMessageContaining("over the limit of 65536");
        session.settle();

        assertThat(Journal.take(server)).containsExactly("begin");
        assertThat(faults(ada, "LoudBeacon.serverAim")).isEqualTo(3);
    }
}
