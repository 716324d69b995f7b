package dev.onrep.websocket;

import dev.onrep.contract.ClosingContract;
import dev.onrep.contract.DeliveryContract;
import dev.onrep.contract.LastCallContract;
import org.junit.jupiter.api.Nested;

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
    }

    @Nested
    class LastCall extends LastCallContract {
        LastCall() {
            super(new Loopback());
        }
    }
}
