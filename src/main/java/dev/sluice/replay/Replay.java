package dev.sluice.replay;

import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.Plain;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.history.History;
import dev.sluice.policy.Compiled;
import dev.sluice.policy.Policies;
import dev.sluice.replay.csv.CsvOptions;
import dev.sluice.replay.csv.Sheet;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledObject;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers "what would this manifest have done?" with the deciders that the controller uses. Every method throws
 * IllegalArgumentException, with a message for users, for input that cannot be replayed.
 */
public final class Replay {

    private static final Duration ASSUMED_JOB_START = Duration.ofSeconds(10);

    private final @Nullable ReplicaPolicy replicas;
    private final @Nullable JobPolicy jobs;
    private final ReplayOptions options;

    private Replay(@Nullable ReplicaPolicy replicas, @Nullable JobPolicy jobs, ReplayOptions options) {
        this.replicas = replicas;
        this.jobs = jobs;
        this.options = options;
    }

    /** Prepares to replay a ScaledObject or a ScaledJob. */
    public static Replay of(KedaResource<?, ?> resource, ReplayOptions options) {
        return switch (resource) {
            case ScaledObject object -> of(policy(Policies.compile(object)), options);
            case ScaledJob job -> of(policy(Policies.compile(job)), options);
            default -> throw new IllegalArgumentException("Only a ScaledObject or a ScaledJob can be replayed.");
        };
    }

    public static Replay of(ReplicaPolicy policy, ReplayOptions options) {
        return new Replay(policy, null, options);
    }

    public static Replay of(JobPolicy policy, ReplayOptions options) {
        return new Replay(null, policy, options);
    }

    private static <P> P policy(Compiled<P> compiled) {
        P policy = compiled.policy();
        if (policy == null) {
            throw new IllegalArgumentException(compiled.refusal());
        }
        return policy;
    }

    /** Replays a span of a resource's history. */
    public Comparison over(History history, ResourceId id, Instant from, Instant to) {
        Recording.Header header = Recording.Header.of(history, id, null, from, to);
        HistoryRun run = start(header);
        header.feed(history, replicas == null ? Recording.WARM_UP : Recording.WARM_UP.plus(replicas.cooldown()), run);
        return run.finish();
    }

    /**
     * Replays what {@link Recording#write} wrote.
     *
     * @throws java.io.UncheckedIOException if the reader fails
     */
    public Comparison overRecording(Reader text) {
        var recording = new Recording(text);
        HistoryRun run = start(recording.header());
        recording.feed(run);
        return run.finish();
    }

    /** Replays a CSV of times, with a column for each trigger that is read. */
    public Comparison overCsv(String text, CsvOptions csv) {
        var probe = simulation(new Tally(options, jobs != null), null, null);
        Sheet sheet = Sheet.read(text, probe.needs(), csv, probe.hasCron());
        Tally tally = tally();
        return new CsvRun(simulation(tally, sheet.rows().getFirst().time(), null), tally, sheet).run(options.size());
    }

    private HistoryRun start(Recording.Header header) {
        ResourceId.Kind kind = jobs != null ? ResourceId.Kind.SCALED_JOB : ResourceId.Kind.SCALED_OBJECT;
        if (header.resource().kind() != kind) {
            throw new IllegalArgumentException(
                    "The manifest is a " + kind.title() + ", but the history is that of " + header.resource() + ".");
        }
        Tally tally = tally();
        return new HistoryRun(simulation(tally, header.created(), header.jobTimes()), tally, header.from());
    }

    private Tally tally() {
        var tally = new Tally(options, jobs != null);
        tally.assume("Readings are replayed as recorded. They do not respond to the other size: more "
                + (jobs != null ? "Jobs" : "replicas") + " do not drain a queue sooner.");
        for (TriggerPolicy trigger : triggers()) {
            if (trigger.signal() instanceof Signal.Invalid invalid) {
                tally.assume("The trigger " + trigger.name() + " is invalid, so it fails throughout (" + invalid.cause()
                        + ").");
            }
        }
        return tally;
    }

    private List<TriggerPolicy> triggers() {
        return replicas != null
                ? replicas.triggers()
                : Objects.requireNonNull(jobs).triggers();
    }

    /** The creation time counts only for a manifest that has none, as one from a file. */
    private Simulation simulation(Tally tally, @Nullable Instant created, @Nullable JobTimes recorded) {
        if (replicas != null) {
            return new ReplicaSimulation(
                    replicas.created().equals(Instant.EPOCH)
                            ? replicas.toBuilder().created(created).build()
                            : replicas,
                    tally);
        }
        ReplayOptions known = recorded == null
                ? options
                : options.withJobTimes(
                        Objects.requireNonNullElse(options.jobStart(), recorded.start()),
                        Objects.requireNonNullElse(options.jobRun(), recorded.run()));
        Duration run = known.jobRun();
        if (run == null) {
            throw new IllegalArgumentException(
                    "No finished Job is on record, so say how long a Job runs (--job-run on the command line).");
        }
        Duration start = Objects.requireNonNullElse(known.jobStart(), ASSUMED_JOB_START);
        tally.assume("Every Job starts running after " + Plain.duration(start) + " ("
                + origin(options.jobStart(), recorded) + "), runs for " + Plain.duration(run) + " ("
                + origin(options.jobRun(), recorded) + ") and succeeds.");
        return new JobSimulation(Objects.requireNonNull(jobs), new JobTimes(start, run), tally);
    }

    private static String origin(@Nullable Duration given, @Nullable JobTimes recorded) {
        return given != null ? "as given" : recorded != null ? "the recorded median" : "assumed";
    }
}
