package dev.onrep.quic;

import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.Switchboard;
import io.netty.handler.codec.quic.QuicSslContext;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;

/** A server's I/O threads. The first reads the sockets, and deals out packets by their connection id. */
final class Lanes {
    final Switchboard switchboard = new Switchboard(PeerLimits.SERVER_INBOX_DATAGRAMS, System::nanoTime, this::stop);
    final Handshakes handshakes = new Handshakes(switchboard);
    final ReadTiming timing = new ReadTiming(System.nanoTime());

    private final List<Lane> lanes = new ArrayList<>();

    Lanes(ServerPort port, QuicSslContext tls, int threads) {
        AddressTokens tokens = new AddressTokens(System::nanoTime);
        for (int i = 0; i < threads; i++) {
            IoThread io = new IoThread(i == 0 ? "onrep-quic-server" : "onrep-quic-server-" + (i + 1));
            Lane lane = new Lane(io, handshakes, switchboard);
            lanes.add(lane);
            lane.start(tls, tokens);
        }
        IoThread reader = lanes.get(0).engine.io;
        for (DatagramChannel channel : port.channels()) {
            reader.execute(new UdpSocket(channel, reader, timing, this::deal)::listen);
        }
    }

    private void deal(List<Packet> packets) {
        if (lanes.size() == 1) {
            lanes.get(0).receive(packets);
            return;
        }
        List<List<Packet>> shares = new ArrayList<>();
        lanes.forEach(lane -> shares.add(new ArrayList<>()));
        for (Packet packet : packets) {
            // A packet without an id of ours can get only a Retry, which any lane can write.
            shares.get(Math.floorMod(packet.connectionId().orElse(0), lanes.size()))
                    .add(packet);
        }
        for (int i = 1; i < lanes.size(); i++) {
            lanes.get(i).handOver(shares.get(i));
        }
        lanes.get(0).receive(shares.get(0));
    }

    private List<IoThread> stop() {
        lanes.forEach(lane -> lane.engine.stop());
        return lanes.stream().map(lane -> lane.engine.io).toList();
    }
}
