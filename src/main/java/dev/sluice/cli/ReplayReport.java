package dev.sluice.cli;

import dev.sluice.decision.Plain;
import dev.sluice.replay.Comparison;
import dev.sluice.replay.Comparison.Figures;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.function.Function;
import tools.jackson.databind.json.JsonMapper;

/** Prints a replay. The figures come last, where a long list of decisions leaves them on the screen. */
final class ReplayReport {

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);

    private ReplayReport() {}

    static void json(Comparison comparison, PrintWriter out) {
        out.println(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(comparison));
    }

    static void text(String title, Comparison comparison, PrintWriter out) {
        TextReport.line(
                out,
                title + ", " + time(comparison.from()) + " to " + time(comparison.to()) + " UTC, "
                        + Plain.count(comparison.evaluations(), "decision"));
        out.println();
        for (Comparison.Entry entry : comparison.decisions()) {
            TextReport.line(out, time(entry.time()) + "  " + entry.explanation());
        }
        if (comparison.decisionsOmitted() > 0) {
            out.println(
                    "And " + Plain.number(comparison.decisionsOmitted()) + " more. Choose a shorter span to see them.");
        }
        out.println();
        boolean jobs = comparison.unit().equals("Job");
        row(out, "", "Recorded", "Replayed");
        row(
                out,
                jobs ? "Job-hours" : "Replica-hours",
                comparison,
                side -> Plain.number(BigDecimal.valueOf(side.hours())));
        row(out, "Peak", comparison, side -> Plain.number(side.peak()));
        row(out, jobs ? "Times Jobs started" : "Changes", comparison, side -> Plain.number(side.changes()));
        row(
                out,
                "Below the proposal",
                comparison,
                side -> Plain.duration(Duration.ofSeconds(side.secondsBelowProposal())));
        out.println();
        out.println("Assumptions:");
        comparison.assumptions().forEach(assumption -> TextReport.line(out, "- " + assumption));
    }

    private static void row(PrintWriter out, String label, Comparison comparison, Function<Figures, String> figure) {
        Figures recorded = comparison.recorded();
        row(out, label, recorded == null ? "unknown" : figure.apply(recorded), figure.apply(comparison.replayed()));
    }

    private static void row(PrintWriter out, String label, String recorded, String replayed) {
        out.printf("%-20s%14s%14s%n", label, recorded, replayed);
    }

    private static String time(Instant time) {
        return TIME.format(time);
    }
}
