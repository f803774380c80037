package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedWriter;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry to the commands that run in place of the autoscaler. None of them starts Spring. */
@Command(
        name = "sluice",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Commands.Release.class,
        subcommands = {CheckCommand.class, ReplayCommand.class, CrdsCommand.class, CommandLine.HelpCommand.class},
        description = {
            "An event-driven autoscaler for Kubernetes that takes KEDA's manifests.",
            "",
            "With no command, it runs the autoscaler on the cluster in KUBECONFIG, or on the one it runs in. Settings are given as --name=value, such as --server.port=8080, --sluice.data-dir=DIR or --sluice.mode=observe.",
            ""
        })
public final class Commands {

    /** The exit code when a command could not do its work, as opposed to finding fault with its input. */
    static final int TROUBLE = CommandLine.ExitCode.USAGE;

    private static final Set<String> OPTIONS = Set.of("-h", "--help", "-V", "--version");

    private final InputStream input;

    private Commands(InputStream input) {
        this.input = input;
    }

    /** Whether the arguments ask for a command. A mistyped one counts, so that it does not start the autoscaler. */
    public static boolean handles(String... args) {
        return Stream.of(args).anyMatch(arg -> !arg.startsWith("--") || OPTIONS.contains(arg));
    }

    /** Runs the command on the standard streams, and gives its exit code. */
    public static int run(String... args) {
        // Without Spring to set it up, Logback is slow to start and prints the libraries' debug lines among the
        // results.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        // picocli's search for Groovy would open every jar inside ours, which takes a sixth of a check's time.
        System.setProperty("picocli.disable.closures", "true");
        // Nor does any option take these types, which it would load.
        System.setProperty("picocli.converters.excludes", "java\\.sql\\..*");
        return run(
                System.in,
                new BufferedWriter(new OutputStreamWriter(System.out, UTF_8)),
                new OutputStreamWriter(System.err, UTF_8),
                args);
    }

    static int run(InputStream in, Writer out, Writer err, String... args) {
        var commands = new CommandLine(new Commands(in))
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err, true))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, _) -> explain(mistake));
        int code = commands.execute(args);
        commands.getOut().flush();
        return code;
    }

    /** Standard input, for a subcommand. */
    InputStream input() {
        return input;
    }

    private static int explain(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        if (command.getParent() == null && mistake instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().stream()
                    .filter(arg -> !arg.startsWith("--"))
                    .findFirst()
                    .orElse(unmatched.getUnmatched().getFirst());
            err.println("Unknown command '" + word + "'. The commands are "
                    + String.join(", ", command.getSubcommands().keySet())
                    + ". To run the autoscaler, give no command, and write its settings as --name=value.");
        } else {
            err.println(mistake.getMessage());
        }
        err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return TROUBLE;
    }

    /** The version in the jar's manifest. */
    static final class Release implements CommandLine.IVersionProvider {

        static String number() {
            return requireNonNullElse(Commands.class.getPackage().getImplementationVersion(), "unpackaged");
        }

        @Override
        public String[] getVersion() {
            return new String[] {"Sluice " + number()};
        }
    }
}
