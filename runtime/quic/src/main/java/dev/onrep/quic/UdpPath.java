package dev.onrep.quic;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** One of our sockets, and an address at the other end. */
record UdpPath(UdpSocket socket, InetSocketAddress remote) {
    void send(ByteBuffer packet) {
        socket.send(packet, remote);
    }
}
