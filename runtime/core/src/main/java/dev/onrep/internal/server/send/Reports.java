package dev.onrep.internal.server.send;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.protocol.InputPacket;
import dev.onrep.internal.protocol.TickReport;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.channel.Channel;
import dev.onrep.internal.server.channel.Channels;
import dev.onrep.wire.Bits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Makes one client's {@link TickReport}s, and keeps what that client has said of its predictions. A game that predicts only its own calls gets none. */
public final class Reports {
    /** For this long after a client's last input packet, it gets a report of each step, with answers about the actors that it doubts. */
    private static final long RECENT_INPUT_NANOS = Limits.SECOND / 4;

    private final RpcEndpoint client;
    private final Channels channels;
    private final ActorTable actors;
    private final Round round;

    /** The actors that the client has switched itself. An entry goes with its channel, as the client's goes with its replica. */
    private final Map<Channel, Boolean> choices = new WeakHashMap<>(0);

    private @Nullable InputPacket newest;
    private long newestNanos;
    private boolean enabled;
    private boolean unanswered;
    private boolean hasStepped;
    private int stamp = TickReport.NO_ECHO;
    private int echo = TickReport.NO_ECHO;
    private long step;
    private long outcomes;

    Reports(RpcEndpoint client, Channels channels, SendBuffers shared) {
        this.client = client;
        this.channels = channels;
        actors = shared.actors;
        round = shared.round;
    }

    public void enable() {
        enabled = true;
    }

    public void take(InputPacket packet, long nowNanos) {
        enabled = true;
        unanswered = true;
        newest = packet;
        newestNanos = nowNanos;
        stamp = packet.stamp();
    }

    /** Notes that a step has taken this client's inputs. The echo tells the client how early its newest packet was for that. */
    public void stepped() {
        echo = hasStepped ? echo : stamp;
        stamp = TickReport.NO_ECHO;
        hasStepped = true;
    }

    public void beginTick(long lastStep, boolean worldIsPredicted) {
        step = lastStep;
        enabled |= worldIsPredicted;
    }

    public void setResimulates(long id, boolean on) {
        Channel channel = channels.withId(id);
        if (channel != null) {
            choices.put(channel, on);
        }
    }

    /** {@return how much later a moment the client draws of an actor than it would if it interpolated that} */
    public double aheadSeconds(Channel channel, boolean resimulatedByDefault) {
        return newest != null && choices.getOrDefault(channel, resimulatedByDefault)
                ? newest.aheadMillis() / 1000.0
                : 0;
    }

    void countOutcome() {
        outcomes++;
    }

    /** Returns this round's report without answers, or no bits if the client gets none. */
    Bits plain() {
        return enabled ? report().toBits() : Bits.EMPTY;
    }

    /** Returns whether the client is to get a report even if there is nothing else to send. */
    boolean isDue() {
        return (unanswered || (hasStepped && hasRecentInput())) && !client.link.isSuspended();
    }

    /** Returns the report with its answers. Those depend on all updates of the round having been sent. */
    Bits withAnswers() {
        if (newest == null || newest.doubts().isEmpty() || !hasRecentInput()) {
            return plain();
        }
        List<TickReport.Answer> answers = new ArrayList<>();
        for (long id : newest.doubts()) {
            TrackedActor actor = actors.withId(id);
            Channel channel = channels.withId(id);
            if (actor == null || actor.root != actor || actor.isLeaving()) {
                continue;
            }
            if (channel == null && actor.isPlacedFor(client.protocol())) {
                answers.add(new TickReport.Answer(id, -1));
            } else if (channel != null
                    && channel.isOpen()
                    && !channel.isClosing()
                    && actor.isFresh(round)
                    && channels.baselines.hasLeftNothingToSend(channel.index())) {
                long tick = channels.baselines.latestInFlight(channel.index());
                answers.add(new TickReport.Answer(id, tick == Ticks.NEVER ? -1 : round.tick() - tick));
            }
        }
        return report().with(answers).toBits();
    }

    void endRound() {
        unanswered = false;
        hasStepped = false;
        echo = TickReport.NO_ECHO;
    }

    private boolean hasRecentInput() {
        return newest != null && round.nowNanos() - newestNanos <= RECENT_INPUT_NANOS;
    }

    private TickReport report() {
        return new TickReport(step, client.reliableCallsTaken(), outcomes, echo, List.of());
    }
}
