package dev.sluice.bench;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The figures of all trials, side by side. */
final class Table {
    /** The goal is Sluice's, and is empty where none is set. */
    record Figure(String measure, String value, String goal) {}

    private final Map<String, Map<String, Figure>> rows = new LinkedHashMap<>();

    void add(String contender, Figure figure) {
        rows.computeIfAbsent(figure.measure(), _ -> new HashMap<>()).put(contender, figure);
    }

    String markdown() {
        var text = new StringBuilder("| Measure | Tuned KEDA | Sluice | Sluice's goal |\n|---|---|---|---|\n");
        rows.forEach((measure, figures) -> {
            var absent = new Figure(
                    measure, "not run", figures.values().iterator().next().goal());
            Figure sluice = figures.getOrDefault(Trial.SLUICE, absent);
            String keda = figures.getOrDefault(Trial.KEDA, absent).value();
            text.append("| %s | %s | %s | %s |\n".formatted(measure, keda, sluice.value(), sluice.goal()));
        });
        return text
                + "\n%d cores, %s %s, Java %s\n"
                        .formatted(
                                Runtime.getRuntime().availableProcessors(),
                                System.getProperty("os.name"),
                                System.getProperty("os.arch"),
                                Runtime.version());
    }
}
