package dev.sluice.cli;

import dev.sluice.policy.Finding;
import dev.sluice.policy.Position;
import java.io.PrintWriter;
import java.util.List;

/** The report for people. A finding in a file starts with file:line:column, which editors and CI logs turn into a link. */
final class TextReport {

    private TextReport() {}

    static void write(Report report, PrintWriter out) {
        for (Report.Subject subject : report.subjects()) {
            if (report.live()) {
                line(out, (subject.ready() ? "ready    " : "blocked  ") + subject.name());
            }
            for (Report.Entry entry : subject.entries()) {
                entry(subject, entry, out);
            }
        }
        List<Report.Subject> resources = report.resources();
        String totals = count(report.count(Finding.Severity.ERROR), "error") + ", "
                + count(report.count(Finding.Severity.ADVICE), "piece") + " of advice.";
        if (report.subjects().isEmpty()) {
            out.println("Found no ScaledObject, ScaledJob, TriggerAuthentication or ClusterTriggerAuthentication.");
        } else if (report.live()) {
            out.println(resources.stream().filter(Report.Subject::ready).count() + " of "
                    + count(resources.size(), "resource") + " ready to move: " + totals);
        } else {
            out.println("Checked " + count(resources.size(), "resource") + ": " + totals);
        }
    }

    private static void entry(Report.Subject subject, Report.Entry entry, PrintWriter out) {
        Finding finding = entry.finding();
        String heading = entry.severity() + " [" + finding.code() + "]";
        Position at = entry.position();
        if (at != null) {
            line(
                    out,
                    subject.file() + ":" + at.line() + ":" + at.column() + ": " + heading
                            + (subject.name() == null ? "" : " " + subject.name()));
        } else {
            line(out, "  " + heading);
        }
        line(out, "    " + (finding.field().isEmpty() ? "" : finding.field() + ": ") + finding.message());
        if (finding.fix() != null) {
            line(out, "    fix: " + finding.fix());
        }
    }

    /** A key in a manifest can hold an escape sequence or a line break, which must not reach the terminal. */
    static void line(PrintWriter out, String text) {
        for (int i = 0; i < text.length(); i++) {
            out.write(Character.isISOControl(text.charAt(i)) ? ' ' : text.charAt(i));
        }
        out.println();
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
