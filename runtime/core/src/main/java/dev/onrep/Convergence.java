package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.Verdict;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares a client's live actors with the server's live actors. It looks at no shadow, so it finds what those missed. */
final class Convergence {
    private static final int SHOWN_CHARS = 200;
    private static final int MOST_EXPLAINED = 5;

    private final WorldCore server;
    private final WorldCore client;
    private final List<String> lines = new ArrayList<>();
    private boolean fieldsDiffer;

    Convergence(WorldCore server, WorldCore client) {
        this.server = server;
        this.client = client;
    }

    List<String> differences() {
        PlayerController own = client.side().localController();
        if (own == null || !(server.actors.resolve(own.core.id) instanceof PlayerController viewer)) {
            return List.of(client + " is " + client.side().state() + ", and has no controller on the server");
        }
        int explained = 0;
        for (ActorCore original : server.actors.snapshot()) {
            int before = lines.size();
            ActorCore replica = client.actors.get(original.id);
            boolean relevant = server.relevancy.verdict(original, viewer) == Verdict.RELEVANT;
            if (relevant && replica == null) {
                lines.add(client + " lacks " + original);
            } else if (relevant && replica != null) {
                compare(original, replica, viewer);
            } else if (replica != null && !replica.builtByClients) {
                lines.add(client + " holds " + original + ", which is not relevant to it");
            }
            if (lines.size() > before && explained++ < MOST_EXPLAINED) {
                new Explanation(server, original, viewer).lines().forEach(line -> lines.add("    " + line));
            }
        }
        for (ActorCore replica : client.actors.snapshot()) {
            if (replica.isReplica && server.actors.get(replica.id) == null) {
                lines.add(client + " holds " + replica + ", which is gone from the server");
            }
        }
        if (fieldsDiffer) {
            lines.add("A field that differs although it is current has been written by " + client + " itself");
        }
        return lines;
    }

    private void compare(ActorCore original, ActorCore replica, PlayerController viewer) {
        Audience audience = Audience.of(original.ownership.player() == viewer, original.isAutonomous());
        FieldValues expected = capture(original);
        expected.setPacked(BuiltIn.AUDIENCE, audience.code());
        FieldValues actual = capture(replica);
        for (Field field : original.type.layout.fields()) {
            boolean visible = BuiltIn.isHeldByActor(field.index())
                    && field.isVisible(audience, false)
                    && requireNonNull(original.record).isFieldOn(field.index())
                    && (original.movement.replicated || !BuiltIn.isTransform(field.index()));
            if (!visible) {
                continue;
            }
            Bits wanted = asClientHasIt(field.type(), expected.bitsOf(field));
            Bits found = actual.bitsOf(field);
            if (wanted == null || !wanted.equals(found)) {
                lines.add(original + "." + field.property().name() + " is "
                        + show(field.type(), expected.bitsOf(field), server)
                        + " on the server but " + show(field.type(), found, client) + " on " + client);
                fieldsDiffer = true;
            }
        }
    }

    private static FieldValues capture(ActorCore core) {
        FieldValues values = new FieldValues(core.type.layout);
        new ChangeDetector(core.world.actors, core.world.limits)
                .compare(core.actor(), values, true, (field, packed, encoded) -> {});
        return values;
    }

    /** A reference to an actor that the client does not hold is null there. */
    private @Nullable Bits asClientHasIt(WireType type, @Nullable Bits bits) {
        return bits != null && type instanceof Codec<?> codec ? recode(codec, bits) : bits;
    }

    private <T> Bits recode(Codec<T> codec, Bits bits) {
        Encoder out = new Encoder(client.actors, server.limits.nesting(), server.limits.stateBytes());
        codec.write(out, codec.read(new Decoder(bits, client.actors, server.limits.nesting(), false)));
        return out.toBits();
    }

    private static String show(WireType type, @Nullable Bits bits, WorldCore world) {
        if (bits == null) {
            return "a value that cannot be encoded";
        }
        String shown = Arrays.deepToString(
                new Object[] {type.readBoxed(new Decoder(bits, world.actors, world.limits.nesting(), false))});
        String text = Faults.printable(shown.substring(1, shown.length() - 1));
        return text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
    }
}
