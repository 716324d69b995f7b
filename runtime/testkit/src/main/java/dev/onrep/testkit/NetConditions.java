package dev.onrep.testkit;

import java.time.Duration;

/**
 * How a simulated network treats datagrams, alike in both directions and for each client. Immutable. Use this class to
 * give a {@link TestSession} or a {@link LaggedTransport} the latency, jitter and loss that your players will have.
 */
public final class NetConditions {
    private static final NetConditions PERFECT = new NetConditions(0, 0, 0, 0, 0);

    final double loss;
    final long latencyNanos;
    final long jitterNanos;
    final double duplication;

    /** Zero for no limit. */
    final int bytesPerSecond;

    private NetConditions(double loss, long latencyNanos, long jitterNanos, double duplication, int bytesPerSecond) {
        this.loss = loss;
        this.latencyNanos = latencyNanos;
        this.jitterNanos = jitterNanos;
        this.duplication = duplication;
        this.bytesPerSecond = bytesPerSecond;
    }

    /** {@return a network that delivers everything at once} */
    public static NetConditions perfect() {
        return PERFECT;
    }

    /** {@return these conditions, with a chance from 0 to 1 that a datagram is lost} */
    public NetConditions withLoss(double chance) {
        return new NetConditions(chance("loss", chance), latencyNanos, jitterNanos, duplication, bytesPerSecond);
    }

    /** {@return these conditions, with a delay each way} */
    public NetConditions withLatency(Duration oneWay) {
        return new NetConditions(loss, nanos("latency", oneWay), jitterNanos, duplication, bytesPerSecond);
    }

    /** {@return these conditions, with a further delay of anything up to this for each datagram, which reorders them} */
    public NetConditions withJitter(Duration most) {
        return new NetConditions(loss, latencyNanos, nanos("jitter", most), duplication, bytesPerSecond);
    }

    /** {@return these conditions, with a chance from 0 to 1 that a datagram arrives twice} */
    public NetConditions withDuplication(double chance) {
        return new NetConditions(loss, latencyNanos, jitterNanos, chance("duplication", chance), bytesPerSecond);
    }

    /** {@return these conditions, with a bottleneck that queues up to two seconds of datagrams and drops the rest} */
    public NetConditions withBandwidth(int bytesPerSecond) {
        if (bytesPerSecond <= 0) {
            throw new IllegalArgumentException("The bandwidth must be above zero, but is " + bytesPerSecond + ".");
        }
        return new NetConditions(loss, latencyNanos, jitterNanos, duplication, bytesPerSecond);
    }

    @Override
    public String toString() {
        return "loss " + loss + ", latency " + latencyNanos / 1_000_000 + " ms, jitter " + jitterNanos / 1_000_000
                + " ms, duplication " + duplication
                + (bytesPerSecond == 0 ? "" : ", " + bytesPerSecond + " bytes a second");
    }

    private static double chance(String what, double chance) {
        if (!(chance >= 0 && chance <= 1)) {
            throw new IllegalArgumentException(
                    "The " + what + " is " + chance + ", outside the range 0 to 1. For 20%, write 0.2.");
        }
        return chance;
    }

    private static long nanos(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("The " + what + " must not be negative, but is " + duration + ".");
        }
        return duration.toNanos();
    }
}
