package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.contract.ClosingContract;
import dev.onrep.contract.DeliveryContract;
import dev.onrep.contract.LastCallContract;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ContractTest {
    @Nested
    class Delivery extends DeliveryContract {
        Delivery() {
            super(new Loopback());
        }
    }

    @Nested
    class Closing extends ClosingContract {
        Closing() {
            super(new Loopback());
        }

        @Test
        void pausesForTheGoodbye() {
            net.join();
            assertThat(net.socket.closesAtOnce()).isFalse();
        }
    }

    @Nested
    class LastCall extends LastCallContract {
        LastCall() {
            super(new Loopback());
        }
    }
}
