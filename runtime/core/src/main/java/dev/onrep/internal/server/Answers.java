package dev.onrep.internal.server;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.Answer;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.FieldEncoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps the {@link Answer} in an actor's shadow true to the state beside it. One serves a whole world. */
final class Answers {
    /** A field with more numbers is left rounded, so that one changed entry of a large collection stays cheap. */
    private static final int MOST_REMAINDERS = 16;

    private final Encoder out;
    private final List<Long> numbers = new ArrayList<>();
    private final Map<Integer, List<Long>> remainders = new TreeMap<>();
    private final FieldEncoder fields;

    Answers(References references, Limits limits) {
        out = new Encoder(references, limits.nesting(), Math.max(limits.stateBytes(), 1 << 20));
        out.tellRemainders(remainder -> {
            if (numbers.size() <= MOST_REMAINDERS) {
                numbers.add(remainder);
            }
        });
        fields = new FieldEncoder(out, () -> {
            numbers.clear();
            out.allowUnsorted();
        });
    }

    /** The actor has just been compared with its shadow. */
    void refresh(ServerActor actor) {
        RemoteClient owner = actor.owningClient;
        if (owner == null || !(actor.owesAnswer || actor.shadow.hasNews())) {
            return;
        }
        actor.owesAnswer = false;
        ClassLayout layout = actor.source.layout();
        remainders.clear();
        fields.encode(
                layout,
                actor.object,
                field -> layout.isQuantized(field) && actor.shadow.isVisible(field, actor.audienceOf(owner)),
                this::collect);
        out.reset();
        Answer.CODEC.write(out, new Answer(owner.reliableCallsTaken(), remainders));
        actor.shadow.setAnswer(out.toBits());
    }

    private void collect(int field) {
        // Sets and maps are read in another order than they are written in, and a clamped value is not to be told.
        if (!out.isUnsorted()
                && out.fault() == null
                && numbers.size() <= MOST_REMAINDERS
                && numbers.stream().anyMatch(remainder -> remainder != 0)) {
            remainders.put(field, List.copyOf(numbers));
        }
    }
}
