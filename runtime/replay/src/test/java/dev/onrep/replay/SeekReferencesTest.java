package dev.onrep.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import java.time.Duration;
import org.junit.jupiter.api.Test;

final class SeekReferencesTest {
    @NetClass
    static class Lever extends Actor {
        @Replicated
        Vault opens;
    }

    @NetClass
    static class Vault extends Actor {}

    private static final Level BANK = Level.builder("bank")
            .place("lever", Lever.class)
            .place("vault", Vault.class, vault -> vault.setOnlyRelevantToOwner(true))
            .build();

    @Test
    void aFieldStillNamesAPlacedActorAfterASeekToBeforeThatCameIntoView() {
        Recorder recorder = Recorder.keeping(Duration.ofMinutes(1));
        try (NetWorld world = NetWorld.builder().level(BANK).with(recorder).standalone()) {
            Vault vault = world.getActors(Vault.class).get(0);
            world.getActors(Lever.class).get(0).opens = vault;
            world.tick(1);
            world.tick(1);
            vault.setOnlyRelevantToOwner(false);
            world.tick(1);
            world.tick(1);

            try (Replay replay = recorder.replay()) {
                NetWorld played = replay.play(NetWorld.builder().level(BANK));
                played.tick(10);
                replay.seek(1);

                assertThat(played.getActors(Vault.class))
                        .singleElement()
                        .isSameAs(played.getActors(Lever.class).get(0).opens);
            }
        }
    }
}
