package dev.onrep.samples.bench;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sync code on Kryo: the game lists what it changed, and each client gets those units whole, with the ones that enter its
 * view and the ids of the ones that leave. It assumes a reliable connection, whose cost is not counted.
 */
final class KryoServer implements Game.Writes {
    private static final class Client {
        final Output out = new Output(4096, -1);
        final BitSet held = new BitSet();

        int[] view = new int[0];
        int viewSize;
    }

    final Game game;

    private final Kryo kryo = newKryo();
    private final boolean encodesOnce;
    private final PlainUnit[] units;
    private final Client[] clients;
    private final @Nullable CellGrid grid;
    private final BitSet changed = new BitSet();
    private final int[] found;
    private final int[] seenAt;
    private final Output shared = new Output(4096, -1);
    private final int[] encodedTick;
    private final int[] encodedFrom;
    private final int[] encodedTo;
    private int tick;
    private int views;

    KryoServer(Workload workload, boolean encodesOnce) {
        this.encodesOnce = encodesOnce;
        game = new Game(workload);
        units = IntStream.range(0, workload.units())
                .mapToObj(id -> PlainUnit.of(game, id))
                .toArray(PlainUnit[]::new);
        clients = Stream.generate(Client::new).limit(workload.clients()).toArray(Client[]::new);
        grid = Float.isFinite(workload.range()) ? new CellGrid(workload) : null;
        found = new int[units.length];
        seenAt = new int[units.length];
        encodedTick = new int[units.length];
        encodedFrom = new int[units.length];
        encodedTo = new int[units.length];
        Stream.of(units).forEach(unit -> moved(unit.id, unit.x, unit.z, unit.yaw));
    }

    static Kryo newKryo() {
        Kryo kryo = new Kryo();
        kryo.register(PlainUnit.class);
        kryo.register(Game.Stance.class);
        return kryo;
    }

    @Override
    public void moved(int unit, float x, float z, float yaw) {
        units[unit].x = x;
        units[unit].z = z;
        units[unit].yaw = yaw;
        changed.set(unit);
        if (grid != null) {
            grid.place(unit, x, z);
        }
    }

    @Override
    public void hurt(int unit, int health) {
        units[unit].health = health;
        changed.set(unit);
    }

    void tick() {
        tick++;
        game.step(this);
        shared.reset();
        for (int i = 0; i < clients.length; i++) {
            Client client = clients[i];
            client.out.reset();
            if (grid != null) {
                writeView(client, grid.collect(game, i, found));
            } else {
                for (int unit = changed.nextSetBit(0); unit >= 0; unit = changed.nextSetBit(unit + 1)) {
                    write(client.out, unit);
                }
            }
        }
        changed.clear();
    }

    private void writeView(Client client, int count) {
        views++;
        for (int i = 0; i < count; i++) {
            int unit = found[i];
            seenAt[unit] = views;
            if (!client.held.get(unit) || changed.get(unit)) {
                client.held.set(unit);
                write(client.out, unit);
            }
        }
        for (int i = 0; i < client.viewSize; i++) {
            if (seenAt[client.view[i]] != views) {
                client.held.clear(client.view[i]);
                kryo.writeClassAndObject(client.out, client.view[i]);
            }
        }
        client.view = client.view.length < count ? new int[2 * count] : client.view;
        client.viewSize = count;
        System.arraycopy(found, 0, client.view, 0, count);
    }

    private void write(Output out, int unit) {
        if (!encodesOnce) {
            kryo.writeClassAndObject(out, units[unit]);
            return;
        }
        if (encodedTick[unit] != tick) {
            encodedTick[unit] = tick;
            encodedFrom[unit] = shared.position();
            kryo.writeClassAndObject(shared, units[unit]);
            encodedTo[unit] = shared.position();
        }
        out.writeBytes(shared.getBuffer(), encodedFrom[unit], encodedTo[unit] - encodedFrom[unit]);
    }

    Output outputFor(int client) {
        return clients[client].out;
    }
}
