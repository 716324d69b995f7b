package dev.onrep.internal.client;

import dev.onrep.internal.collection.Edit;
import dev.onrep.internal.collection.EditedValue;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.UpdateHeader;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.ScalarCodec;
import java.util.ArrayList;
import java.util.List;

/** Reads an update's values into what a replica has received. It runs no game code. */
final class UpdateReader {
    private UpdateReader() {}

    /** Returns false if the values were older than those held, and so were passed over. */
    static boolean read(BitReader in, Replica replica, long tick) {
        boolean isNews = tick > replica.tick;
        UpdateHeader header = replica.header;
        for (int i = 0; i < header.count(); i++) {
            Field field = replica.layout.field(header.field(i));
            boolean on = !field.isSwitchable() || in.readBoolean();
            if (on && field.type() instanceof ScalarCodec scalar) {
                readScalar(in, replica, field.index(), scalar, header.lowBits(i), isNews);
            } else if (on) {
                readObject(in, replica, field, isNews);
            }
            if (isNews) {
                replica.mayHaveOtherVisibility |=
                        field.index() < BuiltIn.TRANSFORM || on != replica.switchedOn.get(field.index());
                replica.switchedOn.set(field.index(), on);
                replica.mentioned.set(field.index(), on);
            }
        }
        replica.tick = Math.max(replica.tick, tick);
        return isNews;
    }

    private static void readScalar(
            BitReader in, Replica replica, int field, ScalarCodec codec, int lowBits, boolean keep) {
        long held = replica.packed(field);
        long packed = lowBits == 0 ? codec.readPacked(in) : UpdateHeader.nearest(held, in.readBits(lowBits), lowBits);
        if (keep && packed != held) {
            replica.received.setPacked(FieldValues.ONLY, field, lowBits == 0 ? packed : codec.checked(packed));
            replica.stale.set(field);
            replica.teleported |= field == BuiltIn.TELEPORTS;
            replica.moved |= BuiltIn.isTransform(field) || field == BuiltIn.REPLICATES_MOVEMENT;
        }
    }

    /** A collection's version is kept where a primitive's value would be. */
    private static void readObject(BitReader in, Replica replica, Field field, boolean keep) {
        int index = field.index();
        EncodedValue held = replica.received.encoded(FieldValues.ONLY, index);
        long version = field.type() instanceof CollectionCodec ? in.readVar() : 0;
        if (field.type() instanceof CollectionCodec<?> codec && in.readBoolean()) {
            List<Edit> edits = readEdits(in, codec, version - replica.packed(index));
            if (keep && held == null) {
                throw new MalformedException("an edit comes for a collection that was never sent");
            } else if (keep && held != null && !edits.isEmpty()) {
                replica.received.setEncoded(FieldValues.ONLY, index, new EditedValue(codec, held, edits));
                EditedInPlace live = replica.inPlace(field);
                if (live != null) {
                    live.edits.addAll(edits);
                } else {
                    replica.stale.set(index);
                }
            }
        } else {
            Bits bits = Edit.bitsOf(field.type(), in);
            if (keep && (held == null || !bits.equals(held.bits()))) {
                replica.received.setEncoded(FieldValues.ONLY, index, bits);
                replica.stale.set(index);
            }
        }
        if (keep) {
            replica.received.setPacked(FieldValues.ONLY, index, version);
        }
    }

    /** Returns the edits of so many latest versions. */
    private static List<Edit> readEdits(BitReader in, CollectionCodec<?> codec, long versions) {
        List<Edit> edits = new ArrayList<>();
        for (int count; (count = in.readSmall()) != 0; ) {
            boolean isNew = in.readSmall() < versions;
            for (int index = 0; count > 0; count--) {
                Edit edit = Edit.read(in, codec, index);
                index = edit.index();
                if (isNew) {
                    edits.add(edit);
                }
            }
        }
        return edits;
    }
}
