package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Pins the bytes of a whole session. If this fails, the wire format has changed, and so must its version and its page. */
final class WireFormatTest {
    private static final Path GOLDEN = Path.of("src/test/resources/wire-session.txt");

    enum Wood {
        OAK,
        ASH,
        ELM
    }

    sealed interface Lock {
        record Bolt() implements Lock {}

        record Code(UUID key, double turn, Character mark) implements Lock {}
    }

    @NetClass
    abstract static class Door extends Actor {
        @Replicated
        @Quantized(value = 0.5, min = 0, max = 90)
        float angle;

        @Replicated
        final List<Integer> knocks = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));

        @Replicated(condition = Condition.OWNER_ONLY)
        Lock lock = new Lock.Code(new UUID(1, 2), 0.25, 'x');

        @Replicated
        final Map<String, Boolean> passes = new HashMap<>(Map.of("Ada", true, "Ben", false, "Cyd", true));

        @Replicated
        Wood wood = Wood.ELM;

        @Client(reliable = true)
        abstract void clientCreak(long millis);

        void clientCreak_Implementation(long millis) {}

        @NetMulticast
        abstract void multicastSlam(byte[] sound);

        void multicastSlam_Implementation(byte[] sound) {}

        @Server(reliable = true)
        abstract void serverKnock(@Range(min = 1, max = 8) int times);

        void serverKnock_Implementation(int times) {
            knocks.add(times);
        }

        @Server
        abstract void serverPush(float force);

        void serverPush_Implementation(float force) {
            angle = force;
        }
    }

    private final List<String> lines = new ArrayList<>();

    @Test
    void sessionHasTheGoldenBytes() throws IOException {
        try (Patchbay bay =
                new Patchbay(Level.builder("hall").place("door", Door.class).build(), builder -> {})) {
            Patchbay.Guest ada = bay.connect(builder -> builder.option("name", "Ada"));
            ada.up().passes = datagram -> lines.add("> " + HexFormat.of().formatHex(datagram));
            ada.down().passes = datagram -> lines.add("< " + HexFormat.of().formatHex(datagram));
            Door door = bay.server.getActors(Door.class).get(0);
            Supplier<Door> replica = () -> ada.world().getActors(Door.class).get(0);
            Supplier<PlayerController> player =
                    () -> bay.server.getActors(PlayerController.class).get(0);

            step(bay, "hello, login, level and first frame", () -> {});
            step(bay, "quiet", () -> {});
            step(bay, "one field", () -> door.angle = 45);
            step(bay, "a new owner", () -> door.setOwner(player.get()));
            step(bay, "a map's delta", () -> door.passes.remove("Ben"));
            step(
                    bay,
                    "a reliable call up, and a list's delta",
                    () -> replica.get().serverKnock(3));
            step(bay, "an unreliable call up", () -> replica.get().serverPush(1.5f));
            step(bay, "a reliable call down", () -> door.clientCreak(-300));
            step(bay, "an unreliable call down", () -> door.multicastSlam(new byte[] {7}));
            step(bay, "a destroy", door::destroy);
            step(bay, "a kick", () -> player.get().kick("Bye"));
        }
        if (Boolean.getBoolean("golden.update")) {
            Files.write(GOLDEN, lines);
        }

        assertThat(lines).isEqualTo(Files.readAllLines(GOLDEN));
    }

    private void step(Patchbay bay, String title, Runnable action) {
        lines.add("# " + title);
        action.run();
        bay.tick(10);
    }
}
