package dev.onrep.internal.server;

import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.FrameRecord;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Writes one client's reliable frame of each tick, and advances baselines as the stream is acknowledged past them. */
final class Frames {
    private record InFlight(long endBytes, long tick, List<Channel> channels) {}

    private final RemoteClient client;
    private final Link link;
    private final Channels channels;
    private final UpdateCache cache;
    private final ArrayDeque<InFlight> inFlight = new ArrayDeque<>();
    private final List<Channel> carried = new ArrayList<>();
    private final List<ServerActor> opened = new ArrayList<>();
    private @Nullable BitWriter frame;
    private long tick;

    Frames(RemoteClient client, Channels channels, UpdateCache cache) {
        this.client = client;
        this.channels = channels;
        this.cache = cache;
        link = client.connection().link;
    }

    void begin(long tick) {
        this.tick = tick;
        // An ack for a later segment proves nothing: the client applies a frame only when it has all before it.
        while (!inFlight.isEmpty() && inFlight.element().endBytes() <= link.acknowledgedBytes()) {
            InFlight arrived = inFlight.remove();
            for (Channel channel : arrived.channels()) {
                if (channel.state == Channel.State.OPEN) {
                    channels.advanceBaseline(channel.index, arrived.tick());
                }
            }
        }
    }

    /** The bytes that wait to be sent, with the frame so far. */
    long waitingBytes() {
        return link.waitingBytes() + (frame == null ? 0 : frame.byteLength());
    }

    /** What is yet to be sent up to the end of the first frame that carries a channel in a tick that passes a test. */
    long unsentBytes(Channel channel, LongPredicate tickTest) {
        return inFlight.stream()
                .filter(each -> each.channels().contains(channel) && tickTest.test(each.tick()))
                .mapToLong(each -> each.endBytes() - link.streamCounts().cut())
                .findFirst()
                .orElse(0);
    }

    void open(Channel channel) {
        channels.open(channel);
        opened.add(channel.actor);
        Replicable source = channel.actor.source;
        BitWriter out = record(FrameRecord.OPEN);
        int start = out.length();
        out.writeVar(channel.index);
        out.writeVar(source.id());
        client.writeClass(out, source.layout());
        carry(out, channel, cache.update(channel.actor, Ticks.NEVER, channel.actor.audienceOf(client)));
        profile(channel, Ticks.NEVER, out.length() - start);
    }

    /** Adds whatever of the actor's state the client might otherwise lack when it reads this frame. */
    void flush(Channel channel) {
        channels.dirty.clear(channel.index);
        long baseline = Math.max(channel.baseline(), channel.streamedTick);
        int update = cache.update(channel.actor, baseline, channel.actor.audienceOf(client));
        if (cache.length(update) > 0) {
            BitWriter out = record(FrameRecord.UPDATE);
            int start = out.length();
            out.writeVar(channel.index);
            carry(out, channel, update);
            profile(channel, baseline, out.length() - start);
        }
    }

    void call(OutgoingCall outgoing) {
        BitWriter out = record(outgoing.isReliable() ? FrameRecord.CALL : FrameRecord.UNRELIABLE_CALL);
        int start = out.length();
        if (!outgoing.isReliable()) {
            out.writeVar(client.nextCallSerial());
        }
        outgoing.write(out, start, client.meter == null ? null : client.meter.stream);
    }

    BitWriter record(FrameRecord kind) {
        if (frame == null) {
            frame = Message.FRAME.begin();
            frame.writeBits(tick, Ticks.BITS);
        }
        kind.write(frame);
        return frame;
    }

    void end() {
        if (frame == null) {
            return;
        }
        FrameRecord.END.write(frame);
        long endBytes = link.sendReliably(frame);
        frame = null;
        if (!carried.isEmpty()) {
            inFlight.add(new InFlight(endBytes, tick, List.copyOf(carried)));
            carried.clear();
        }
    }

    /** Runs the hooks of the actors that the last frame opened. They wait until all is sent, as they may do anything. */
    void announceOpened(Viewer viewer) {
        for (int i = 0; i < opened.size(); i++) {
            opened.get(i).source.channelOpened(viewer);
        }
        opened.clear();
    }

    private void carry(BitWriter out, Channel channel, int update) {
        cache.write(out, update);
        channel.streamedTick = tick;
        channels.sent(channel.index, tick);
        carried.add(channel);
    }

    private void profile(Channel channel, long baseline, int bits) {
        if (client.meter != null) {
            UpdateCosts.report(client.meter.stream, client, channel.actor, baseline, bits);
        }
    }
}
