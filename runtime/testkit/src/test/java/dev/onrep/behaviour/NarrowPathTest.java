package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.Disconnect;
import dev.onrep.DisconnectReason;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class NarrowPathTest {
    @NetClass
    static class Mural extends Actor {
        @Replicated
        byte[] paint = new byte[3000];

        private final Random random = new Random(1);

        @Override
        protected void tick(float seconds) {
            if (hasAuthority()) {
                random.nextBytes(paint);
            }
        }
    }

    @Test
    void pathThatDropsLargeDatagramsEndsTheConnectionAndSaysSo() {
        try (Patchbay bay = new Patchbay(InEverySetting.EMPTY, builder -> {})) {
            Patchbay.Guest guest = bay.join();
            bay.server.spawn(Mural.class);
            bay.tick(30);
            guest.down().passes = datagram -> datagram.length <= 1100;
            bay.tick(10 * 30);
            Disconnect why = guest.world().getDisconnect().orElseThrow();
            assertThat(why.reason()).isEqualTo(DisconnectReason.TIMED_OUT);
            assertThat(why.message())
                    .containsPattern("loses every datagram of 11\\d\\d bytes or more")
                    .contains("MTU");
        }
    }

    @Test
    void heavyLossOfAllSizesIsNotTakenForThat() {
        try (Patchbay bay = new Patchbay(InEverySetting.EMPTY, builder -> {})) {
            Patchbay.Guest guest = bay.join();
            bay.server.spawn(Mural.class);
            Random random = new Random(2);
            guest.down().passes = datagram -> random.nextBoolean();
            bay.tick(120 * 30);
            assertThat(guest.world().getDisconnect()).isEmpty();
        }
    }
}
