package dev.onrep.processor.read;

import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.Structs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks that the elements of sets and the keys of maps keep their hash codes, and mean the same on every peer. */
final class KeyCheck {
    private record Use(Site site, Encoding key) {}

    private final List<Use> uses = new ArrayList<>();

    /** It is judged later, since a struct that contains itself is not yet whole. */
    void add(Site site, Encoding key) {
        if (!(key instanceof Encoding.Reference)) {
            uses.add(new Use(site, key));
        }
    }

    List<Report> check(Structs structs) {
        return uses.stream()
                .flatMap(use -> structs.reachedFrom(List.of(use.key())).stream()
                        .flatMap(part -> faultIn(part).stream())
                        .limit(1)
                        .map(fault -> use.site()
                                .report(
                                        Problem.INVALID_KEY,
                                        Spelling.of(use.key().type()),
                                        fault)))
                .toList();
    }

    private static Optional<String> faultIn(Encoding part) {
        String type = Spelling.of(part.type());
        if (part instanceof Encoding.Reference) {
            return Optional.of("the " + type + " inside it is null on a client that does not hold that actor");
        }
        if (part.updatesInPlace()) {
            return Optional.of(type + " can change in place");
        }
        return part instanceof Encoding.Custom custom && !custom.isValue()
                ? Optional.of(type + " is not known to be immutable with its own equals and hashCode")
                : Optional.empty();
    }
}
