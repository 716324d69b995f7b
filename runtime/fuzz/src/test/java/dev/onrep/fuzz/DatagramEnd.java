package dev.onrep.fuzz;

import java.util.function.Consumer;

/** Delivers each step as a datagram, just as it is. */
final class DatagramEnd implements FarEnd {
    private final MemoryTransport.Port port;

    DatagramEnd(MemoryTransport.Port port, Consumer<Step> heard) {
        this.port = port;
        port.onSent(datagram -> heard.accept(Step.of(Step.Kind.DATA, datagram, 0, datagram.length)));
    }

    @Override
    public void send(Step step) {
        port.deliver(step.toWriter().toBytes());
    }

    @Override
    public void flush(float seconds) {}
}
