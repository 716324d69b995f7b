package dev.onrep.transport;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Several servers as one. Each peer sends through its own, so nothing needs routing. */
final class CombinedTransport implements ServerTransport {
    private final List<ServerTransport> parts;

    CombinedTransport(List<ServerTransport> parts) {
        if (parts.isEmpty() || new HashSet<>(parts).size() < parts.size()) {
            throw new IllegalArgumentException("combine needs at least one transport, and each only once.");
        }
        this.parts = parts;
    }

    @Override
    public void poll(TransportListener listener) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).poll(listener);
        }
    }

    @Override
    public void flush() {
        parts.forEach(Transport::flush);
    }

    @Override
    public Optional<LongSupplier> networkClock() {
        return parts.stream()
                .map(Transport::networkClock)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst();
    }

    @Override
    public long awaitDatagrams() {
        return parts.stream()
                .mapToLong(Transport::awaitDatagrams)
                .filter(nanos -> nanos > 0)
                .findFirst()
                .orElse(0);
    }

    /** Every part is asked, because the first call is what starts its shutdown. */
    @Override
    public boolean closesAtOnce() {
        boolean all = true;
        for (Transport part : parts) {
            all &= part.closesAtOnce();
        }
        return all;
    }

    @Override
    public void close() {
        closeFrom(0);
    }

    private void closeFrom(int index) {
        if (index < parts.size()) {
            try {
                parts.get(index).close();
            } finally {
                closeFrom(index + 1);
            }
        }
    }
}
