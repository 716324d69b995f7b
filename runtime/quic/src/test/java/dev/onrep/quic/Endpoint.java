package dev.onrep.quic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A transport and all that it has reported. Datagrams are strings with one character for each byte. */
final class Endpoint implements TransportListener {
    record Datagram(Peer from, String text) {}

    final Transport transport;
    final List<Peer> peers = new ArrayList<>();
    final List<Datagram> datagrams = new ArrayList<>();
    final List<Peer> gone = new ArrayList<>();
    final List<String> events = new ArrayList<>();
    ConnectFailure failure;
    String message;
    Consumer<Peer> onDatagram = peer -> {};

    Endpoint(Transport transport) {
        this.transport = transport;
    }

    static void send(Peer peer, String text) {
        peer.send(text.getBytes(ISO_8859_1), text.length());
    }

    Peer peer() {
        return peers.get(0);
    }

    void say(String text) {
        send(peer(), text);
        transport.flush();
    }

    void poll() {
        transport.poll(this);
    }

    List<String> texts() {
        return datagrams.stream().map(Datagram::text).toList();
    }

    @Override
    public void connected(Peer peer) {
        peers.add(peer);
        events.add("connected");
    }

    @Override
    public void received(Peer peer, byte[] datagram, int length) {
        String text = new String(datagram, 0, length, ISO_8859_1);
        datagrams.add(new Datagram(peer, text));
        events.add(text);
        onDatagram.accept(peer);
    }

    @Override
    public void disconnected(Peer peer, String cause) {
        gone.add(peer);
        events.add("disconnected: " + cause);
    }

    @Override
    public void connectFailed(ConnectFailure failure, String message) {
        this.failure = failure;
        this.message = message;
        events.add("failed");
    }
}
