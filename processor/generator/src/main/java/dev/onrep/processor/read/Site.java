package dev.onrep.processor.read;

import dev.onrep.processor.model.Quantization;
import java.util.Optional;
import javax.lang.model.element.Element;

/**
 * A place inside a field or parameter. Errors go on that member, since a type deeper in may have no source here.
 *
 * @param path the way from the member to the place, such as {@code loadout.weapon.skin}
 * @param quantization the nearest {@code @Quantized} on the way
 */
record Site(Element member, String path, Optional<Quantization> quantization) {
    static Site of(Element member, String path) {
        return new Site(member, path, Optional.empty());
    }

    Site inside(CharSequence name) {
        return new Site(member, path + "." + name, quantization);
    }

    Site quantized(Quantization nearer) {
        return new Site(member, path, Optional.of(nearer));
    }
}
