package dev.onrep.processor.read;

import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.Member;
import dev.onrep.processor.model.Quantization;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads and checks the uses of {@code @Quantized} that one actor class reaches. */
final class Quantizations {
    /** Forgives the rounding in a bound that is meant to be a multiple of the step. */
    private static final double SLACK = 1e-9;

    private record Use(Site site, Encoding encoding) {}

    private final List<Report> reports;
    private final List<Use> uses = new ArrayList<>();

    Quantizations(List<Report> reports) {
        this.reports = reports;
    }

    Quantization read(MarkValues values, Site site) {
        double step = values.number("value");
        double min = values.number("min");
        double max = values.number("max");
        boolean valid = step > 0
                && Double.isFinite(step)
                && min < max
                && Math.ceil(min / step - SLACK) <= Math.floor(max / step + SLACK);
        if (!valid) {
            reports.add(Problem.INVALID_QUANTIZATION.at(site.member(), site.path(), step, min, max));
        }
        return new Quantization(step, min, max);
    }

    /** Notes what a use applies to. It is judged later, since a struct that contains itself is not yet whole. */
    void applied(Site site, Encoding encoding) {
        uses.add(new Use(site, encoding));
    }

    void checkEffect(Map<Encoding.Struct, List<Member>> structs) {
        for (Use use : uses) {
            if (!holdsFloats(use.encoding(), structs, new HashSet<>())) {
                reports.add(Problem.NOTHING_TO_QUANTIZE.at(
                        use.site().member(), use.site().path()));
            }
        }
    }

    private static boolean holdsFloats(
            Encoding encoding, Map<Encoding.Struct, List<Member>> structs, Set<Encoding> seen) {
        if (encoding instanceof Encoding.Struct struct) {
            return seen.add(struct)
                    && structs.getOrDefault(struct, List.of()).stream()
                            .anyMatch(member -> holdsFloats(member.encoding(), structs, seen));
        }
        return encoding instanceof Encoding.Quantized;
    }
}
