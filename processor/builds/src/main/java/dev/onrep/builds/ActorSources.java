package dev.onrep.builds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the game that the benchmark compiles: packages of 50 actors, in chains of inheritance five deep. */
final class ActorSources {
    private static final int ACTORS_PER_PACKAGE = 50;
    private static final int CHAIN_LENGTH = 5;

    private static final String TYPES = """
            package game.p$P;

            final class Types {
                enum Mood { CALM, ANGRY, AFRAID }

                record Item(String name, int count) {}
            }
            """;

    private static final String ACTOR = """
            package game.p$P;

            import dev.onrep.Actor;
            import dev.onrep.annotations.*;
            import java.util.ArrayList;
            import java.util.List;

            @NetClass
            abstract class Actor$N extends $PARENT {
                @ReplicatedUsing("onRepHealth$N") private int health$N;
                @Replicated @Quantized(0.1) float yaw$N;
                @Replicated(condition = Condition.OWNER_ONLY) String title$N;
                @Replicated Types.Mood mood$N;
                @Replicated Actor target$N;
                @Replicated final List<Types.Item> items$N = new ArrayList<>();

                void onRepHealth$N(int previous) {
                    yaw$N += health$N - previous;
                }

                @Server(reliable = true, withValidation = true)
                abstract void serverTake$N(Types.Item item);

                boolean serverTake$N_Validate(Types.Item item) {
                    return item.count() > 0;
                }

                void serverTake$N_Implementation(Types.Item item) {
                    items$N.add(item);
                    multicastSay$N(item.name());
                }

                @NetMulticast
                abstract void multicastSay$N(String words);

                void multicastSay$N_Implementation(String words) {
                    title$N = words;
                }
            }
            """;

    private ActorSources() {}

    static void write(Path folder, int actors) throws IOException {
        for (int i = 0; i < actors; i++) {
            String group = Integer.toString(i / ACTORS_PER_PACKAGE);
            Path directory = Files.createDirectories(folder.resolve("game/p" + group));
            if (i % ACTORS_PER_PACKAGE == 0) {
                Files.writeString(directory.resolve("Types.java"), TYPES.replace("$P", group));
            }
            Files.writeString(
                    directory.resolve("Actor" + i + ".java"),
                    ACTOR.replace("$PARENT", i % CHAIN_LENGTH == 0 ? "Actor" : "Actor" + (i - 1))
                            .replace("$P", group)
                            .replace("$N", Integer.toString(i)));
        }
    }
}
