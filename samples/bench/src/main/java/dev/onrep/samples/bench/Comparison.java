package dev.onrep.samples.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The benchmarks that need no sockets. Each prints a Markdown table. */
record Comparison(PrintStream out, int settlingBlocks, int blocks) {
    void besideKryo(List<Workload> workloads) {
        List<String> rows = new ArrayList<>();
        for (Workload workload : workloads) {
            out.print(workload.name() + " ");
            List<Trial> trials = new ArrayList<>();
            if (workload.style() == Style.PLAIN) {
                trials.add(new Trial("Kryo, per client", workload, new KryoContender(workload, false)));
                trials.add(new Trial("Kryo, encoded once", workload, new KryoContender(workload, true)));
            }
            trials.add(new Trial("OnRep", workload, new OnRepContender(workload, 0)));
            trials.add(new Trial("OnRep, 5% loss", workload, new OnRepContender(workload, 0.05)));
            Trial.interleave(trials, settlingBlocks, blocks, out::print);
            double yardstick = workload.style() == Style.PLAIN ? trials.get(1).micros(0.5) : Double.NaN;
            trials.forEach(trial -> rows.add(row(workload, trial, yardstick)));
        }
        print(rows);
    }

    /** The same game, written in each of the ways that could make it dearer. */
    void styles(Workload workload, Style... styles) {
        List<Trial> trials = Stream.of(styles)
                .filter(style -> style != Style.GAME)
                .map(style -> new Trial(style.words, workload, new OnRepContender(workload.in(style), 0)))
                .toList();
        Trial.interleave(trials, settlingBlocks, blocks, out::print);
        print(trials.stream()
                .map(trial -> row(workload, trial, trials.get(0).micros(0.5)))
                .toList());
    }

    private static String row(Workload workload, Trial trial, double yardstick) {
        return String.format(
                        Locale.ROOT,
                        "| %s | %s | %.0f | %.0f (%.0f to %.0f) | %.2f | %d | %s | %.0f |",
                        workload.name(),
                        trial.name,
                        trial.bytesPerClientTick(),
                        trial.micros(0.5),
                        trial.micros(0.25),
                        trial.micros(0.75),
                        trial.micros(0.5) / yardstick,
                        trial.medianAllocation(),
                        trial.lag(),
                        trial.clientMicros())
                .replace("NaN", "-");
    }

    private void print(List<String> rows) {
        out.println("\n| Workload | Contender | Bytes per client per tick | Server us per tick (quartiles) | CPU ratio"
                + " | Bytes allocated per tick | Lag | Client us per tick |");
        out.println("|---|---|---|---|---|---|---|---|");
        rows.forEach(out::println);
    }

    void scaling(Workload full) {
        List<Workload> sizes = List.of(full, full.tenth(), full.withClients(full.clients() / 10));
        List<Trial> trials = sizes.stream()
                .map(size -> new Trial("", size, new OnRepContender(size, 0)))
                .toList();
        Trial.interleave(trials, settlingBlocks, blocks, out::print);
        out.println("\n| Units | Clients | Server us per tick | Server heap, MiB |\n|---|---|---|---|");
        for (int i = 0; i < sizes.size(); i++) {
            out.printf(
                    Locale.ROOT,
                    "| %d | %d | %.0f | %.1f |%n",
                    sizes.get(i).units(),
                    sizes.get(i).clients(),
                    trials.get(i).micros(0.5),
                    trials.get(i).heapMebibytes());
        }
    }
}
