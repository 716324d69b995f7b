package dev.onrep.internal.server.change;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.PredictionAck;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps the {@link PredictionAck} in an actor's row true to the state beside it. */
final class PredictionAcks {
    /** A field with more numbers is left rounded, so that one changed entry of a large collection stays cheap. */
    private static final int MOST_REMAINDERS = 16;

    private final Encoder out;
    private final List<Long> numbers = new ArrayList<>();

    PredictionAcks(References references, Limits limits) {
        out = new Encoder(references, limits.nesting(), Math.max(limits.stateBytes(), 1 << 20));
        out.tellRemainders(remainder -> {
            if (numbers.size() <= MOST_REMAINDERS) {
                numbers.add(remainder);
            }
        });
    }

    /** The actor has just been compared with its row. */
    void refresh(TrackedActor actor, Stamper stamper) {
        Recipient owner = actor.root.owner;
        if (owner == null || !(actor.owesAck || stamper.hasNews)) {
            return;
        }
        actor.owesAck = false;
        Page page = actor.page;
        Map<Integer, List<Long>> remainders = new TreeMap<>();
        for (int i = 0; i < page.fieldCount; i++) {
            if (page.layout.isQuantized(i)
                    && page.layout.isVisible(i, actor.audienceOf(owner), false)
                    && actor.isFieldOn(i)
                    && !page.layout.field(i).isGuarded()
                    && (!BuiltIn.isTransform(i) || page.followsTransform(actor.row()))
                    && hasRemainders(actor, page.layout.field(i))) {
                remainders.put(i, List.copyOf(numbers));
            }
        }
        out.reset();
        PredictionAck.CODEC.write(
                out, new PredictionAck(actor.root == actor ? owner.reliableCallsTaken() : 0, remainders));
        EncodedValue previous = page.values.encoded(actor.row(), BuiltIn.PREDICTION_ACK);
        if (previous == null || !out.matches(previous.bits())) {
            page.values.setEncoded(actor.row(), BuiltIn.PREDICTION_ACK, out.toBits());
            stamper.changed(page.layout.field(BuiltIn.PREDICTION_ACK), 0, previous);
        }
    }

    private boolean hasRemainders(TrackedActor actor, Field field) {
        numbers.clear();
        out.reset();
        out.allowUnsorted();
        // Sets and maps are read in another order than they are written in, and a clamped value is not to be told.
        return actor.page.values.writeSeen(out, actor.row(), field)
                && !out.isUnsorted()
                && out.fault() == null
                && numbers.size() <= MOST_REMAINDERS
                && numbers.stream().anyMatch(remainder -> remainder != 0);
    }
}
