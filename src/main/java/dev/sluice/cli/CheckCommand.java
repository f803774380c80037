package dev.sluice.cli;

import dev.sluice.policy.Finding;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        sortOptions = false,
        description = {
            "Find errors in manifests, and give advice.",
            "Exits with 1 if there is an error, and with 2 if a file or the cluster cannot be read."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CheckCommand implements Callable<Integer> {

    enum Format {
        TEXT,
        JSON,
        SARIF
    }

    @Spec
    private CommandSpec command;

    @ParentCommand
    private Commands parent;

    @Parameters(
            paramLabel = "FILE|DIR|-",
            description = "YAML or JSON files, directories of them, or - for standard input.")
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--format", "--output"},
            paramLabel = "FORMAT",
            description = "text (default), json or sarif.")
    private Format format = Format.TEXT;

    @Option(names = "--strict", description = "Exit with 1 on advice too.")
    private boolean strict;

    @Option(
            names = "--cluster",
            description = "Say which live resources are ready to move from KEDA, and what stops the rest.")
    private boolean cluster;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "With --cluster: one namespace, not all.")
    private @Nullable String namespace;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "With --cluster: this file, not the one in KUBECONFIG.")
    private @Nullable Path kubeconfig;

    @Option(
            names = "--context",
            paramLabel = "NAME",
            description = "With --cluster: this context, not the current one.")
    private @Nullable String context;

    @Override
    public Integer call() {
        if (cluster != inputs.isEmpty()) {
            throw new ParameterException(
                    command.commandLine(),
                    cluster
                            ? "Give either files or --cluster, not both."
                            : "Say what to check: files, directories, - for standard input, or --cluster.");
        }
        if (!cluster && (namespace != null || kubeconfig != null || context != null)) {
            throw new ParameterException(
                    command.commandLine(), "--namespace, --kubeconfig and --context go with --cluster.");
        }
        var report = new Report(cluster);
        if (cluster) {
            ClusterCheck.run(kubeconfig, context, namespace, Instant.now(), report);
        } else {
            var files = new FileCheck(parent.input(), Instant.now(), report);
            inputs.stream().distinct().forEach(files::check);
        }
        report.troubles().forEach(command.commandLine().getErr()::println);
        if (report.troubles().isEmpty() || !report.subjects().isEmpty()) {
            PrintWriter out = command.commandLine().getOut();
            switch (format) {
                case TEXT -> TextReport.write(report, out);
                case JSON -> JsonReports.plain(report, out);
                case SARIF -> JsonReports.sarif(report, out);
            }
        }
        if (!report.troubles().isEmpty()) {
            return Commands.TROUBLE;
        }
        return report.count(Finding.Severity.ERROR) > 0 || (strict && report.count(Finding.Severity.ADVICE) > 0)
                ? 1
                : 0;
    }
}
