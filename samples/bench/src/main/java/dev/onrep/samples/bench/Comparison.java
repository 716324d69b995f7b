package dev.onrep.samples.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The benchmarks that need no sockets. Each prints a Markdown table. */
record Comparison(PrintStream out, int settlingBlocks, int blocks) {
    void besideKryo(List<Workload> workloads) {
        List<String> rows = new ArrayList<>();
        for (Workload workload : workloads) {
            out.print(workload.name() + " ");
            List<Trial> trials = List.of(
                    new Trial("Kryo, per client", workload, new KryoContender(workload, false)),
                    new Trial("Kryo, encoded once", workload, new KryoContender(workload, true)),
                    new Trial("OnRep", workload, new OnRepContender(workload, 0)),
                    new Trial("OnRep, 5% loss", workload, new OnRepContender(workload, 0.05)));
            Trial.interleave(trials, settlingBlocks, blocks, out::print);
            for (Trial trial : trials) {
                rows.add(String.format(
                        Locale.ROOT,
                        "| %s | %s | %.0f | %.0f (%.0f to %.0f) | %.2f | %d | %s |",
                        workload.name(),
                        trial.name,
                        trial.bytesPerClientTick(),
                        trial.micros(0.5),
                        trial.micros(0.25),
                        trial.micros(0.75),
                        trial.micros(0.5) / trials.get(0).micros(0.5),
                        trial.medianAllocation(),
                        trial.lag()));
            }
        }
        out.println(
                "\n| Workload | Contender | Bytes per client per tick | Server us per tick (quartiles) | CPU ratio | Bytes allocated per tick | Lag |");
        out.println("|---|---|---|---|---|---|---|");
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
