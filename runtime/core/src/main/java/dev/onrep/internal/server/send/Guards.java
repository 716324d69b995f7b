package dev.onrep.internal.server.send;

import dev.onrep.internal.base.Features;
import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.ChangeScanner;
import dev.onrep.internal.server.change.Grants;
import dev.onrep.internal.server.interest.Relevancy;

/**
 * Asks the {@code visibleIf} methods for one client: before anything of their actor is sent, and otherwise now and then. A change
 * of answer goes by the stream, so that packets need only the one set of fields that both sides agree on.
 */
final class Guards {
    private final Grants.Source source = Features.find(Grants.Source.class).orElse((actor, player, told, rows) -> told);
    private final Viewer viewer;
    private final Channels channels;
    private final ChangeScanner changes;
    private final ActorTable actors;
    private final Round round;
    private long nextPollNanos;

    Guards(Viewer viewer, Channels channels, ChangeScanner changes, Round round) {
        this.changes = changes;
        this.viewer = viewer;
        this.channels = channels;
        actors = changes.actors;
        this.round = round;
    }

    void askDue() {
        if (actors.guarded.isEmpty()) {
            return;
        }
        for (int i = channels.dirty.next(0); i >= 0; i = channels.dirty.next(i + 1)) {
            if (actors.guarded.get(channels.slotAt(i))) {
                ask(channels.at(i));
            }
        }
        if (round.nowNanos >= nextPollNanos) {
            nextPollNanos = round.nowNanos + Relevancy.POLL_NANOS * 9 / 10;
            for (int slot = actors.guarded.next(0); slot >= 0; slot = actors.guarded.next(slot + 1)) {
                Channel channel = channels.of(actors.at(slot));
                if (channel != null && channel.isOpen() && !channel.closing) {
                    ask(channel);
                }
            }
        }
    }

    void ask(Channel channel) {
        if (channel.askedRound == round.number || !actors.guarded.get(channel.actor.slot)) {
            return;
        }
        channel.askedRound = round.number;
        channel.grants = source.ask(channel.actor, viewer, channel.told, changes);
        keepToStream(channel);
    }

    /** No packet may update the actor until the client has been told the latest answers. */
    void keepToStream(Channel channel) {
        if (!channel.grants.equals(channel.told) && channel.isOpen() && !channel.closing) {
            channel.streamOnlyUntil = Long.MAX_VALUE;
            channels.baselines.fallBehind(channel, round.number);
            channels.dirty.set(channel.index);
        }
    }
}
