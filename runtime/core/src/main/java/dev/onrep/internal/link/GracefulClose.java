package dev.onrep.internal.link;

import dev.onrep.internal.base.WorldClock;
import dev.onrep.transport.Transport;
import java.util.List;

/** Ends the connections of a world that will not be ticked again. */
public final class GracefulClose {
    private GracefulClose() {}

    /** Keeps them going, for a few seconds at most, until their reliable calls are acknowledged, and then says goodbye. */
    public static void closeAll(
            List<Connection> connections, CloseCause why, Transport transport, WorldClock clock, Runnable poll) {
        connections.forEach(connection -> connection.closeAfterStream(why));
        for (long waited;
                connections.stream().anyMatch(Connection::awaitsCallAcks)
                        && (waited = transport.awaitDatagrams()) > 0; ) {
            clock.waited(waited);
            poll.run();
            for (Connection connection : connections) {
                connection.beginTick(clock.networkNanos());
                connection.endTick();
            }
            transport.flush();
        }
        connections.forEach(connection -> connection.closeNow(why));
        transport.flush();
    }
}
