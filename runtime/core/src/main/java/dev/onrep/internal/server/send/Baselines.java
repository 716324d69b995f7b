package dev.onrep.internal.server.send;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.link.PacketFate;
import dev.onrep.internal.server.change.ActorTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Knows, for each open channel of one client, a round whose state the client has, or else a later one.
 *
 * <p>For most that is one <em>frontier</em>: the round before the oldest packet whose fate is open. A channel that missed a
 * round, because a packet was lost, the budget ran out or the stream took its place, is behind. It has a baseline of its own
 * until a later state is acknowledged. So an ordinary update costs no bookkeeping but one bit in its packet's record.
 */
public final class Baselines {
    /** The channels that one packet updates. */
    static final class Packet implements PacketFate {
        final IndexSet channels = new IndexSet();
        long round;
        boolean resolved;
        boolean delivered;
        /** No other packet has updates of its round. */
        boolean alone;

        @Override
        public void resolved(boolean arrived) {
            resolved = true;
            delivered = arrived;
        }
    }

    /** The channels whose baseline may be other than the frontier, or that have guarded fields to see. */
    final IndexSet apart = new IndexSet();

    long frontier;

    private final Channels channels;

    /** Oldest first. The link gives each up in time, which bounds them. */
    private final List<Packet> inFlight = new ArrayList<>();

    private final ArrayDeque<Packet> spare = new ArrayDeque<>();

    /** A bit for each round, back from a certain one, whose only packet was lost. */
    private long lostRounds;

    private long latestLost;

    Baselines(Channels channels) {
        this.channels = channels;
    }

    /** {@link ActorTable#NEVER} until the spawn is acknowledged. */
    public long of(Channel channel) {
        return isBehind(channel) ? channel.ownBaseline : Math.max(channel.ownBaseline, frontier);
    }

    /** Like {@link #of}, and a channel that the frontier has caught up with is no longer apart. */
    long rejoin(Channel channel) {
        apart.set(channel.index, isBehind(channel) || channel.ownBaseline > frontier || !channel.told.isEmpty());
        return of(channel);
    }

    /** No packet will bring the client this round's state of an open channel. */
    void fallBehind(Channel channel, long round) {
        if (!isBehind(channel)) {
            channel.ownBaseline = of(channel);
            channel.sentRound = apart.get(channel.index) ? channel.sentRound : Math.max(channel.sentRound, round - 1);
        }
        channel.missedRound = Math.max(channel.missedRound, round);
        apart.set(channel.index);
    }

    /** The index is free, and no packet may be taken for one about its next holder. */
    void forget(int index) {
        apart.clear(index);
        inFlight.forEach(packet -> packet.channels.clear(index));
    }

    Packet newPacket(long round) {
        Packet packet = spare.isEmpty() ? new Packet() : spare.pop();
        packet.channels.clear();
        packet.round = round;
        packet.resolved = false;
        packet.delivered = false;
        packet.alone = inFlight.isEmpty() || inFlight.get(inFlight.size() - 1).round != round;
        if (!packet.alone) {
            inFlight.get(inFlight.size() - 1).alone = false;
        }
        inFlight.add(packet);
        return packet;
    }

    /** Takes in the fates that the link has reported, in the order of sending. */
    void advance(long round) {
        while (!inFlight.isEmpty() && inFlight.get(0).resolved) {
            Packet packet = inFlight.remove(0);
            frontier = packet.round - 1;
            if (packet.delivered) {
                arrived(packet);
            } else {
                lost(packet, round);
            }
            spare.push(packet);
        }
        frontier = (inFlight.isEmpty() ? round : inFlight.get(0).round) - 1;
    }

    /** Returns a bit for each round, back from the latest, whose only packet is not known to have come. */
    long unseenRounds(long latest) {
        long rounds = shifted(lostRounds, latest - latestLost);
        for (Packet packet : inFlight) {
            rounds |= packet.alone && !packet.delivered ? shifted(1, latest - packet.round) : 0;
        }
        return rounds;
    }

    private static long shifted(long bits, long by) {
        return by < Long.SIZE ? bits << by : 0;
    }

    private void arrived(Packet packet) {
        for (int i = apart.nextAlsoIn(packet.channels, 0); i >= 0; i = apart.nextAlsoIn(packet.channels, i + 1)) {
            channels.at(i).ownBaseline = Math.max(channels.at(i).ownBaseline, packet.round);
        }
    }

    /** Any later update holds all that this one did, so only a channel without one has to be sent again. */
    private void lost(Packet packet, long round) {
        if (packet.alone) {
            lostRounds = shifted(lostRounds, packet.round - latestLost) | 1;
            latestLost = packet.round;
        }
        IndexSet missed = packet.channels;
        for (int i = 0; i < inFlight.size(); i++) {
            if (inFlight.get(i).delivered) {
                missed.removeAll(inFlight.get(i).channels);
            }
        }
        for (int i = missed.next(0); i >= 0; i = missed.next(i + 1)) {
            Channel channel = channels.at(i);
            if (channel.closing) {
                missed.clear(i);
            } else {
                channel.sentRound = apart.get(i) ? channel.sentRound : round - 1;
                fallBehind(channel, packet.round);
            }
        }
        for (int i = 0; i < inFlight.size(); i++) {
            missed.removeAll(inFlight.get(i).channels);
        }
        for (int i = missed.next(0); i >= 0; i = missed.next(i + 1)) {
            channels.dirty.set(i);
            channels.at(i).lost = true;
        }
    }

    private static boolean isBehind(Channel channel) {
        return channel.ownBaseline < channel.missedRound || channel.closing;
    }
}
