package dev.onrep.samples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.NetWorld;
import dev.onrep.samples.arena.rules.Arenas;
import dev.onrep.samples.arena.rules.Bolt;
import dev.onrep.samples.arena.rules.Controls;
import dev.onrep.samples.arena.rules.Intent;
import dev.onrep.samples.arena.rules.Match;
import dev.onrep.samples.arena.view.Launcher;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class NetworkTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--lag fast | --lag is fast, but must be a whole number from 0 to 5000",
                "--loss=101% | --loss is 101%, but",
                "--bots | --bots needs a value",
                "--listen --dedicated | at most one of",
                "--bind 0.0.0.0 | give the --host",
                "--agones | --agones needs --dedicated",
                "--profile no/such/folder.html | must be a file in a folder",
                "--sever | There is no flag --sever"
            })
    void wrongFlagIsNamed(String line, String message) {
        assertThatThrownBy(() -> network(line)).hasMessageContaining(message);
    }

    @Test
    @Timeout(60)
    void laggedClientPlaysOnADedicatedServerOverQuic() throws InterruptedException {
        Launcher.Game game = network("--port 0 --bots 1").dedicated(Arenas.builder());
        NetWorld.Builder builder = Arenas.builder().service(Controls.class, own -> new Intent(0, 0, 0, true, false));
        try (NetWorld server = game.world();
                NetWorld client = network("--lag 100ms --loss 5%")
                        .join(builder, game.invite())
                        .world()) {
            while (client.getActors(Bolt.class).isEmpty()
                    && client.getDisconnect().isEmpty()) {
                server.tick(0.01f);
                client.tick(0.01f);
                Thread.sleep(10);
            }

            assertThat(client.getDisconnect()).isEmpty();
            assertThat(client.getGameState(Match.class).ranking()).hasSize(2);
        }
    }

    @Test
    void profileIsWrittenAtTheEnd(@TempDir Path folder) {
        Path page = folder.resolve("profile.html");
        Network network =
                new Network(new Arguments(List.of("--port", "0", "--profile", page.toString())), printed -> {});
        NetWorld server = network.dedicated(Arenas.builder()).world();

        network.finish();

        assertThat(server.getDisconnect()).isPresent();
        assertThat(page).content().contains("Traffic sent by Server");
    }

    private static Network network(String line) {
        return new Network(new Arguments(List.of(line.split(" "))), printed -> {});
    }
}
