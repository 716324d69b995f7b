package dev.onrep.internal.server.send;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.interest.Relevancy;
import dev.onrep.internal.server.interest.View;
import dev.onrep.internal.state.FrameRecord;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** Tells a client which actors stand for those that it has spawned in its predictions, and then sends them ahead of the budget. */
final class SpawnVerdicts {
    private record Spawn(TrackedActor actor, float x, float y, float z) {}

    private record Verdict(long call, List<Spawn> spawns) {}

    private final List<Verdict> waiting = new ArrayList<>(0);

    /** The call has just run, so its actors are where they start. */
    void add(long call, List<TrackedActor> actors) {
        waiting.add(new Verdict(
                call,
                actors.stream()
                        .map(actor -> {
                            Position start = actor.source.position();
                            return new Spawn(actor, start.x(), start.y(), start.z());
                        })
                        .collect(toFixedList())));
    }

    void write(FrameWriter frames, Recipient client, Channels channels, Relevancy relevancy, View view) {
        for (int i = 0; i < waiting.size(); i++) {
            BitWriter out = frames.record(FrameRecord.SPAWNS);
            out.writeVar(waiting.get(i).call());
            out.writeSmall(waiting.get(i).spawns().size());
            for (Spawn spawn : waiting.get(i).spawns()) {
                boolean comes = spawn.actor().isTracked() && relevancy.consider(view, spawn.actor());
                out.writeVar(comes ? spawn.actor().source.id() : 0);
                if (comes) {
                    client.writeClass(out, spawn.actor().source.layout());
                    for (float part : new float[] {spawn.x(), spawn.y(), spawn.z()}) {
                        out.writeBits(Float.floatToRawIntBits(part), Float.SIZE);
                    }
                    Channel channel = requireNonNull(channels.of(spawn.actor()));
                    channel.promised = true;
                    channels.essential.add(channel);
                }
            }
        }
        waiting.clear();
    }
}
