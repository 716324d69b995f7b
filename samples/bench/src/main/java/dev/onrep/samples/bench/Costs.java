package dev.onrep.samples.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Times what the workloads leave out, one feature at a time, by the thread's CPU time. A case and its yardstick take turns. */
final class Costs {
    private static final int RUNS = 5;
    private static final long WARM_UP_NANOS = 2_000_000_000L;

    /** Each supplier builds a game, and returns what takes one sample of it in microseconds. */
    record Case(String name, Supplier<DoubleSupplier> costly, String beside, Supplier<DoubleSupplier> yardstick) {
        static Case besidePlain(String name, String plain, Function<Boolean, DoubleSupplier> game) {
            return new Case(name, () -> game.apply(true), plain, () -> game.apply(false));
        }

        static Case besideTenth(String name, int size, IntFunction<DoubleSupplier> game) {
            return new Case(
                    String.format(Locale.ROOT, name, size),
                    () -> game.apply(size),
                    String.format(Locale.ROOT, "%,d", size / 10),
                    () -> game.apply(size / 10));
        }
    }

    private Costs() {}

    static void print(PrintStream out, String word) {
        List<Case> cases = Stream.of(
                        WorldCosts.CASES,
                        CallbackCosts.CASES,
                        FeatureCosts.CASES,
                        ResimulationCosts.CASES,
                        ProtocolCosts.CASES)
                .flatMap(List::stream)
                .filter(each -> each.name().toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT)))
                .toList();
        if (cases.isEmpty()) {
            throw new IllegalArgumentException("No case has " + word + " in its name. Leave it out to run them all.");
        }
        out.println("| Case | us | Beside | us | Ratio (range) |\n|---|---|---|---|---|");
        cases.forEach(each -> out.println(row(each)));
    }

    static double micros(Runnable work) {
        long start = Trial.THREADS.getCurrentThreadCpuTime();
        work.run();
        return (Trial.THREADS.getCurrentThreadCpuTime() - start) / 1000.0;
    }

    /** Keeps a case from being fast because it does nothing. */
    static void check(boolean holds, String claim) {
        if (!holds) {
            throw new IllegalStateException("It is not true that " + claim + ".");
        }
    }

    private static String row(Case timed) {
        DoubleSupplier costly = timed.costly().get();
        DoubleSupplier yardstick = timed.yardstick().get();
        long warm = Trial.THREADS.getCurrentThreadCpuTime() + WARM_UP_NANOS;
        while (Trial.THREADS.getCurrentThreadCpuTime() < warm) {
            check(costly.getAsDouble() + yardstick.getAsDouble() > 0, "the thread's CPU time can be read");
        }
        List<Double> costs = new ArrayList<>();
        List<Double> yardsticks = new ArrayList<>();
        List<Double> ratios = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            costs.add(costly.getAsDouble());
            yardsticks.add(yardstick.getAsDouble());
            ratios.add(costs.get(run) / yardsticks.get(run));
        }
        return String.format(
                Locale.ROOT,
                "| %s | %,.1f | %s | %,.1f | %.2f (%.2f to %.2f) |",
                timed.name(),
                Trial.quantile(costs, 0.5),
                timed.beside(),
                Trial.quantile(yardsticks, 0.5),
                Trial.quantile(ratios, 0.5),
                Trial.quantile(ratios, 0),
                Trial.quantile(ratios, 1));
    }
}
