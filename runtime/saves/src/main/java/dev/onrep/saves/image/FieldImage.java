package dev.onrep.saves.image;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.ValueTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The saved fields of one actor or component.
 *
 * @param bits for each field, whether it has a value, and then that value
 * @param references the ids that the values refer to, which they number from 1
 */
public record FieldImage(SavedClass type, Bits bits, List<String> references) {
    /** {@return each field that has a value, by name} */
    public Map<String, @Nullable Object> toTree() {
        Map<String, @Nullable Object> tree = new LinkedHashMap<>();
        BitReader in = new BitReader(bits);
        for (SavedClass.Field field : type.fields) {
            if (in.readBoolean()) {
                tree.put(field.name(), ValueTree.readForJson(field.type(), in, this::referenceTo));
            }
        }
        return tree;
    }

    private @Nullable Object referenceTo(long number) {
        return number == 0 ? null : Map.of(Ids.REFERENCE, references.get((int) number - 1));
    }
}
