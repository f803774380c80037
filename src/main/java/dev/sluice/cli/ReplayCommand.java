package dev.sluice.cli;

import dev.sluice.policy.Manifests;
import dev.sluice.replay.Comparison;
import dev.sluice.replay.Replay;
import dev.sluice.replay.ReplayOptions;
import dev.sluice.replay.csv.CsvOptions;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledObject;
import dev.sluice.trigger.Conversions;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        sortOptions = false,
        description = {
            "Show what a manifest would have done with past readings.",
            "The readings come from a file, or from a running Sluice with --server. Nothing in the cluster changes."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReplayCommand implements Callable<Integer> {

    private static final int MOST_DECISIONS = 100_000;
    private static final int POINTS = 2_000;

    /** Enough of a file's start to see past a byte-order mark and some blank lines. */
    private static final int PEEK = 256;

    enum Format {
        TEXT,
        JSON
    }

    @Spec
    private CommandSpec command;

    @ParentCommand
    private Commands parent;

    @Parameters(
            index = "0",
            paramLabel = "MANIFEST",
            description = "A file with the ScaledObject or ScaledJob, or - for standard input.")
    private String manifest;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "READINGS",
            description = "A CSV with times and a column for each trigger, a downloaded recording, or -.")
    private @Nullable String readings;

    @Option(names = "--name", paramLabel = "NAME", description = "Which resource, if the file has several.")
    private @Nullable String name;

    @Option(
            names = {"-o", "--format", "--output"},
            paramLabel = "FORMAT",
            description = "text (default) or json.")
    private Format format = Format.TEXT;

    @Option(names = "--holds", description = "List each hold too, whenever its reason changes.")
    private boolean holds;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "The Sluice whose history to use. The Kubernetes token is taken from SLUICE_TOKEN.")
    private @Nullable String server;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "With --server: a file that has the token, or -.")
    private @Nullable String tokenFile;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "With --server: if not the manifest's, or default.")
    private @Nullable String namespace;

    @Option(
            names = "--since",
            paramLabel = "DURATION",
            description = "With --server: how long a span, such as 90m or 7d. The default is 24h.")
    private @Nullable String since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "With --server: its end if not now, such as 2026-03-01T09:30:00Z.")
    private @Nullable OffsetDateTime until;

    @Option(
            names = "--column",
            paramLabel = "TRIGGER=HEADING",
            description = "For a CSV: a trigger's column, if it is not headed with its name.")
    private Map<String, String> columns = new LinkedHashMap<>();

    @Option(
            names = "--replicas",
            paramLabel = "COUNT",
            description = "For a CSV with no replicas column: the size while it was recorded.")
    private @Nullable Integer replicas;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "For a CSV: the zone of times that have no offset.")
    private @Nullable ZoneId zone;

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "For a CSV: point or comma, where the file leaves it open.")
    private CsvOptions.@Nullable Decimal decimal;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "For a CSV: dmy or mdy, where the file leaves it open.")
    private CsvOptions.@Nullable DateOrder dateOrder;

    @Option(
            names = "--job-start",
            paramLabel = "DURATION",
            description = "How long a Job takes to start running, such as 20s.")
    private @Nullable String jobStart;

    @Option(names = "--job-run", paramLabel = "DURATION", description = "How long a Job runs, such as 5m.")
    private @Nullable String jobRun;

    /** What is being read, for a message about it. */
    private String source = "";

    @Override
    public Integer call() {
        checkOptions();
        PrintWriter err = command.commandLine().getErr();
        try {
            var options = new ReplayOptions(
                    POINTS,
                    MOST_DECISIONS,
                    holds,
                    replicas,
                    duration("--job-start", jobStart),
                    duration("--job-run", jobRun));
            KedaResource<?, ?> resource = choose(Manifests.parse(text(manifest)));
            Replay replay = Replay.of(resource, options);
            Comparison comparison = server != null
                    ? fromServer(replay, resource, server)
                    : fromFile(replay, Objects.requireNonNull(readings));
            PrintWriter out = command.commandLine().getOut();
            switch (format) {
                case TEXT -> ReplayReport.text(resource.getKind() + " " + nameOf(resource), comparison, out);
                case JSON -> ReplayReport.json(comparison, out);
            }
            return 0;
        } catch (IllegalArgumentException e) {
            String prefix = source.isEmpty() ? "" : (source.equals("-") ? FileCheck.STANDARD_INPUT : source) + ": ";
            String.valueOf(e.getMessage()).lines().forEach(line -> TextReport.line(err, prefix + line));
        } catch (IOException e) {
            TextReport.line(err, FileCheck.cannotRead(source, e));
        } catch (UncheckedIOException e) {
            TextReport.line(err, FileCheck.cannotRead(source, Objects.requireNonNullElse(e.getCause(), e)));
        }
        return Commands.TROUBLE;
    }

    private void checkOptions() {
        if ((server == null) == (readings == null)) {
            throw mistake(
                    server == null
                            ? "Say where the readings are: a CSV or a recording after the manifest, or --server."
                            : "Give either a file of readings or --server, not both.");
        }
        if (server == null && (tokenFile != null || namespace != null || since != null || until != null)) {
            throw mistake("--token-file, --namespace, --since and --until go with --server.");
        }
        if (server != null) {
            refuseCsvOptions();
        }
        if (manifest.equals("-") && ("-".equals(readings) || "-".equals(tokenFile))) {
            throw mistake("Only one input can come from standard input.");
        }
    }

    private void refuseCsvOptions() {
        if (replicas != null || !csvOptions().equals(CsvOptions.NONE)) {
            throw mistake("--column, --replicas, --timezone, --decimal and --date-order go with a CSV.");
        }
    }

    private CsvOptions csvOptions() {
        return new CsvOptions(zone, decimal, dateOrder, columns);
    }

    private KedaResource<?, ?> choose(List<KedaResource<?, ?>> resources) {
        List<KedaResource<?, ?>> scalable = resources.stream()
                .filter(resource -> resource instanceof ScaledObject || resource instanceof ScaledJob)
                .toList();
        List<KedaResource<?, ?>> chosen = scalable.stream()
                .filter(resource -> name == null || name.equals(nameOf(resource)))
                .toList();
        if (chosen.size() != 1) {
            throw new IllegalArgumentException(
                    scalable.isEmpty()
                            ? "There is no ScaledObject or ScaledJob in it."
                            : "Choose one resource with --name. It has: "
                                    + scalable.stream()
                                            .map(ReplayCommand::nameOf)
                                            .collect(Collectors.joining(", ")) + ".");
        }
        return chosen.getFirst();
    }

    private static String nameOf(KedaResource<?, ?> resource) {
        return Objects.toString(resource.getMetadata().getName(), "");
    }

    private Comparison fromFile(Replay replay, String file) throws IOException {
        try (var in = new BufferedInputStream(open(file))) {
            in.mark(PEEK);
            boolean json = Pattern.compile("[^\\x21-\\x7e]*\\{")
                    .matcher(new String(in.readNBytes(PEEK), StandardCharsets.ISO_8859_1))
                    .lookingAt();
            in.reset();
            if (!json) {
                return replay.overCsv(FileCheck.read(in), csvOptions());
            }
            refuseCsvOptions();
            return replay.overRecording(new YamlUnicodeReader(in));
        }
    }

    private Comparison fromServer(Replay replay, KedaResource<?, ?> resource, String url) throws IOException {
        String token = tokenFile != null ? text(tokenFile) : System.getenv("SLUICE_TOKEN");
        source = "";
        if (token == null || token.isBlank()) {
            throw new IllegalArgumentException(
                    "--server needs a Kubernetes token that may read the resource. Put it in SLUICE_TOKEN, or give --token-file.");
        }
        Instant end = until != null ? until.toInstant() : Instant.now();
        Instant start = end.minus(Objects.requireNonNullElse(duration("--since", since), Duration.ofDays(1)));
        String space = namespace != null
                ? namespace
                : Objects.toString(resource.getMetadata().getNamespace(), "default");
        var download = new RecordingDownload(url, token.strip());
        source = download.origin();
        return download.replay(
                replay,
                space,
                resource instanceof ScaledJob ? "scaledjobs" : "scaledobjects",
                nameOf(resource),
                start,
                end);
    }

    private String text(String file) throws IOException {
        try (InputStream in = open(file)) {
            return FileCheck.read(in);
        }
    }

    private InputStream open(String file) throws IOException {
        source = file;
        return file.equals("-") ? parent.input() : Files.newInputStream(Path.of(file));
    }

    /** As in manifests, and in days too. A bare number, which is milliseconds there, would be meant as something else here. */
    private @Nullable Duration duration(String option, @Nullable String text) {
        if (text == null) {
            return null;
        }
        String problem = option + " must be a duration with its unit, such as 45s, 1h30m or 7d.";
        if (text.matches("\\d*")) {
            throw mistake(problem);
        }
        try {
            return text.matches("\\d{1,4}d") ? Duration.parse("P" + text) : Conversions.duration(text);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), problem, e);
        }
    }

    private ParameterException mistake(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
