package dev.onrep.samples.bench;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link KryoServer}, and clients that read its bytes as soon as they are written. */
final class KryoContender implements Contender {
    private final Workload workload;
    private final boolean encodesOnce;
    private final Tally tally = new Tally();
    private @Nullable KryoServer server;

    KryoContender(Workload workload, boolean encodesOnce) {
        this.workload = workload;
        this.encodesOnce = encodesOnce;
    }

    @Override
    public Rehearsal rehearse(int ticks) {
        KryoServer host = new KryoServer(workload, encodesOnce);
        Kryo kryo = KryoServer.newKryo();
        Tally sent = new Tally();
        PlainUnit[][] copies = new PlainUnit[workload.clients()][workload.units()];
        for (int tick = 0; tick < ticks; tick++) {
            host.tick();
            for (int client = 0; client < copies.length; client++) {
                Output out = host.outputFor(client);
                sent.add(out.getBuffer(), out.position());
                for (Input in = new Input(out.getBuffer(), 0, out.position()); !in.end(); ) {
                    Object message = kryo.readClassAndObject(in);
                    if (message instanceof PlainUnit unit) {
                        copies[client][unit.id] = unit;
                    } else {
                        Arrays.fill(copies[client], (Integer) message, (Integer) message + 1, null);
                    }
                }
            }
        }
        for (int client = 0; client < copies.length; client++) {
            for (int unit = 0; unit < workload.units(); unit++) {
                host.game.check(client, unit, copies[client][unit], host.game.sees(client, unit));
            }
        }
        return new Rehearsal(sent.checksum(), "none; it has no network", Double.NaN);
    }

    @Override
    public void start() {
        server = new KryoServer(workload, encodesOnce);
    }

    @Override
    public void tick() {
        requireNonNull(server).tick();
    }

    @Override
    public Tally tally() {
        for (int client = 0; client < workload.clients(); client++) {
            Output out = requireNonNull(server).outputFor(client);
            tally.add(out.getBuffer(), out.position());
        }
        return tally;
    }
}
