package dev.onrep.internal.state;

import dev.onrep.internal.link.Limits;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The callbacks that one comparison of one actor has earned, each with the field's previous value. */
public final class PendingCallbacks implements ChangeDetector.Listener {
    private record Change(Field field, Bits previous) {}

    private final NetObject actor;
    private final boolean onServer;
    private final List<Change> changes = new ArrayList<>();

    public PendingCallbacks(NetObject actor, boolean onServer) {
        this.actor = actor;
        this.onServer = onServer;
    }

    @Override
    public void changed(Field field, long previousPacked, @Nullable Bits previousEncoded) {
        if (onServer ? field.property().callsOnServer() : field.property().callback() != null) {
            changes.add(new Change(field, FieldValues.previous(field, previousPacked, previousEncoded)));
        }
    }

    /** Runs them, parent first and then by field name. */
    public void run(References references, Limits limits, Faults faults) {
        for (int i = 0; i < changes.size(); i++) {
            Field field = changes.get(i).field();
            try {
                field.table()
                        .onRep(
                                actor,
                                field.indexInTable(),
                                new Decoder(changes.get(i).previous(), references, limits.nesting(), false));
            } catch (Throwable e) {
                faults.thrown(e);
            }
        }
        changes.clear();
    }
}
