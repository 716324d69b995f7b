package dev.onrep.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Server;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole worlds over real sockets, one of which closes right after a large reliable call. */
@Timeout(60)
public abstract class LastCallContract {
    @RegisterExtension
    final Network<?> net;

    protected LastCallContract(Network<?> net) {
        this.net = net;
    }

    private static final String WILL = "0123456789".repeat(2000);
    private static final float TICK_SECONDS = 0.002f;

    record Heard(List<String> texts) {}

    @NetClass
    static final class Mode extends GameMode {
        Mode() {
            setPlayerControllerClass(Heir.class);
        }
    }

    @NetClass
    abstract static class Heir extends PlayerController {
        @Server(reliable = true)
        abstract void serverRead(String will);

        protected void serverRead_Implementation(String will) {
            getWorld().getService(Heard.class).texts().add(will);
        }

        @Client(reliable = true)
        abstract void clientRead(String will);

        protected void clientRead_Implementation(String will) {
            getWorld().getService(Heard.class).texts().add(will);
        }
    }

    @ParameterizedTest(name = "the {0} calls {1}")
    @CsvSource({"client, close", "client, disconnect", "server, close", "server, disconnect"})
    void largeReliableCallArrivesBeforeTheEnd(String who, String how) {
        boolean serverLeaves = who.equals("server");
        Heard heard = new Heard(new CopyOnWriteArrayList<>());
        NetWorld.Builder builder = NetWorld.builder()
                .level(Level.builder("study").gameMode(Mode.class).build())
                .service(Heard.class, heard);

        try (NetWorld server = builder.dedicatedServer(net.socket);
                NetWorld client = builder.connect(net.connect(net.invite()))) {
            NetWorld leaving = serverLeaves ? server : client;
            NetWorld staying = serverLeaves ? client : server;
            CompletableFuture<Void> other =
                    CompletableFuture.runAsync(() -> staying.run(60), task -> new Thread(task).start());
            Network.await(() -> {
                leaving.tick(TICK_SECONDS);
                return !leaving.getActors(Heir.class).isEmpty();
            });
            Heir heir = leaving.getActors(Heir.class).get(0);
            if (serverLeaves) {
                heir.clientRead(WILL);
            } else {
                heir.serverRead(WILL);
            }
            if (how.equals("close")) {
                leaving.close();
            } else {
                leaving.disconnect();
                Network.await(() -> {
                    leaving.tick(TICK_SECONDS);
                    return leaving.getConnectionState() == ConnectionState.CLOSED;
                });
            }
            Network.await(() -> !heard.texts().isEmpty());
            if (!serverLeaves) {
                server.disconnect();
            }
            other.join();

            assertThat(heard.texts()).containsExactly(WILL);
            assertThat(client.getDisconnect().orElseThrow().reason())
                    .isEqualTo(serverLeaves ? DisconnectReason.SERVER_CLOSED : DisconnectReason.CLOSED);
        }
    }
}
