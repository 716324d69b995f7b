package dev.onrep.websocket;

import dev.onrep.contract.Network;
import dev.onrep.transport.ClientTransport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.extension.ExtensionContext;

final class Loopback extends Network<WebSocketServer> {
    private ServerSocket silent;

    Loopback() {
        super(WebSocketServer.bind(new InetSocketAddress(ADDRESS, 0)));
    }

    @Override
    public WebSocketServer bind(int port) {
        return WebSocketServer.bind(new InetSocketAddress(ADDRESS, port));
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
        return WebSocketClient.to(invite);
    }

    @Override
    public ClientTransport connectToSilence() throws IOException {
        silent = new ServerSocket(0, 1, ADDRESS);
        return connect("ws://" + HOST + ":" + silent.getLocalPort());
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        super.afterEach(context);
        if (silent != null) {
            silent.close();
        }
    }
}
