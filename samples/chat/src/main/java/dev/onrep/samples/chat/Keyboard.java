package dev.onrep.samples.chat;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.WorldListener;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;

/** Once the local person is in the room, reads their lines on a thread of its own and hands each to the world. */
record Keyboard(InputStream in) implements WorldListener {
    @Override
    public void actorBeganPlay(Actor actor) {
        if (actor instanceof Chatter chatter && chatter.isLocalController()) {
            NetWorld world = actor.getWorld();
            world.getService(Screen.class).show("* " + Prompt.COMMANDS);
            Thread reader = new Thread(() -> read(world), "keyboard");
            reader.setDaemon(true);
            reader.start();
        }
    }

    private void read(NetWorld world) {
        Prompt prompt = new Prompt(world);
        Stream<String> lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)).lines();
        try {
            Stream.concat(lines, Stream.of("/quit")).forEach(line -> world.execute(() -> prompt.typed(line)));
        } catch (RejectedExecutionException e) {
            world.close();
        }
    }
}
