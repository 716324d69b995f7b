package dev.onrep.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A transport and all that it has reported. Datagrams are strings with one character for each byte. */
public final class Endpoint implements TransportListener {
    public record Datagram(Peer from, String text) {}

    public final Transport transport;
    public final List<Peer> peers = new ArrayList<>();
    public final List<Datagram> datagrams = new ArrayList<>();
    public final List<Peer> gone = new ArrayList<>();
    public final List<String> events = new ArrayList<>();
    public ConnectFailure failure;
    public String message;
    public Consumer<Peer> onDatagram = peer -> {};

    public Endpoint(Transport transport) {
        this.transport = transport;
    }

    public static void send(Peer peer, String text) {
        peer.send(text.getBytes(ISO_8859_1), text.length());
    }

    public Peer peer() {
        return peers.get(0);
    }

    public void say(String text) {
        send(peer(), text);
        transport.flush();
    }

    public void poll() {
        transport.poll(this);
    }

    public List<String> texts() {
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
