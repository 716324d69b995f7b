package dev.onrep.quic;

import dev.onrep.contract.Network;
import dev.onrep.transport.ClientTransport;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.extension.ExtensionContext;

final class Loopback extends Network<QuicServer> {
    private DatagramSocket silent;

    Loopback() {
        super(QuicServer.bind(new InetSocketAddress(ADDRESS, 0)));
    }

    @Override
    public QuicServer bind(int port) {
        return QuicServer.bind(new InetSocketAddress(ADDRESS, port));
    }

    @Override
    public int port() {
        return socket.port();
    }

    @Override
    public String invite() {
        return socket.invite(HOST);
    }

    @Override
    public ClientTransport connect(String invite) {
        return QuicClient.to(invite);
    }

    @Override
    public ClientTransport connectToSilence() throws IOException {
        silent = new DatagramSocket(0, ADDRESS);
        return connect(socket.invite(HOST, silent.getLocalPort()));
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        super.afterEach(context);
        if (silent != null) {
            silent.close();
        }
    }
}
