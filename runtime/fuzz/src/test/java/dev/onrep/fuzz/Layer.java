package dev.onrep.fuzz;

import java.util.function.Consumer;

/** Where in the protocol the fuzzer's bytes go in. */
enum Layer {
    DATAGRAMS,
    MESSAGES;

    FarEnd attach(MemoryTransport.Port port, boolean asClient, Consumer<Step> heard) {
        return this == DATAGRAMS ? new DatagramEnd(port, heard) : new MessageEnd(port, asClient, heard);
    }
}
