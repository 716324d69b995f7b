package dev.onrep.samples.bench;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Server;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Writes arguments, reads them back and runs the method. A local RPC does just that with the generated serializers, so it
 * measures them through the public API.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class Micro {
    @NetClass
    abstract static class Target extends Actor {
        Object last = "";
        float sum;

        @Server
        abstract void serverShow(PlainUnit unit);

        void serverShow_Implementation(PlainUnit unit) {
            last = unit;
        }

        @Server
        abstract void serverMove(float x, float z, int buttons);

        void serverMove_Implementation(float x, float z, int buttons) {
            sum += x + z + buttons;
        }
    }

    static final class Move {
        float x = 1;
        float z = 2;
        int buttons = 3;
    }

    private final Target target = NetWorld.builder()
            .level(Level.builder("micro").build())
            .standalone()
            .spawn(Target.class);
    private final PlainUnit unit = PlainUnit.of(new Game(Workload.ROOM), 500);
    private final Move move = new Move();
    private final Kryo kryo = KryoServer.newKryo();
    private final Output out = new Output(256);
    private final Input in = new Input(out.getBuffer());

    /** For JMH. */
    public Micro() {
        kryo.register(Move.class);
    }

    /** {@return the copy} */
    @Benchmark
    public Object unitOnRep() {
        target.serverShow(unit);
        return target.last;
    }

    /** {@return the copy} */
    @Benchmark
    public Object unitKryo() {
        return viaKryo(unit);
    }

    /** {@return what the calls add up to} */
    @Benchmark
    public float callOnRep() {
        target.serverMove(move.x, move.z, move.buttons);
        return target.sum;
    }

    /** {@return what the calls add up to} */
    @Benchmark
    public float callKryo() {
        if (viaKryo(move) instanceof Move read) {
            target.serverMove_Implementation(read.x, read.z, read.buttons);
        }
        return target.sum;
    }

    private Object viaKryo(Object message) {
        out.reset();
        kryo.writeClassAndObject(out, message);
        in.reset();
        return kryo.readClassAndObject(in);
    }
}
