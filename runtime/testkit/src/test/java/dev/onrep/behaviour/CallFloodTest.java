package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** More unreliable calls than the budget holds. */
final class CallFloodTest extends InEverySetting {
    @ParameterizedTest
    @ValueSource(ints = {1000, 10_000, 100_000})
    void floodStarvesNeitherUpdatesNorReliableCallsAndIsCounted(int budget) {
        start(EMPTY, builder -> builder.maxBytesPerSecond(budget).maxCallsPerSecond(1_000_000));
        NetWorld ada = join(builder -> builder.maxBytesPerSecond(budget));
        Beacon beacon = spawnFor(ada, Beacon.class);
        Beacon replica = session.replicaOf(beacon, ada);
        for (int tick = 0; tick < 120; tick++) {
            for (int i = 0; i < budget / 100; i++) {
                beacon.clientHint(i);
                replica.serverHint(i);
            }
            if (tick == 30) {
                beacon.charge = 1;
            } else if (tick == 70) {
                assertThat(replica.charge).isEqualTo(1);
                beacon.clientCall(-1);
                replica.serverCall(123_456);
            }
            session.tick(1);
        }

        assertThat(Journal.take(ada)).contains("client -1", "client 0");
        assertThat(Journal.take(server)).contains("server 123456", "server 0");
        assertThat(faults(server, "Beacon.clientHint")).isPositive();
        assertThat(faults(ada, "Beacon.serverHint")).isPositive();
    }

    @Test
    void multicastOnAnActorWhoseSpawnMustWaitIsCountedAsDropped() {
        start(EMPTY);
        NetWorld ada = join();
        for (int i = 0; i < 2000; i++) {
            server.spawn(Beacon.class).multicastHint(1);
        }
        session.settle();

        long ran = Journal.take(ada).stream().filter("multicast 1"::equals).count();
        assertThat(ran).isBetween(1L, 1999L);
        assertThat(faults(server, "Beacon.multicastHint")).isEqualTo(2000 - ran);
    }
}
