package dev.sluice.cluster;

import dev.sluice.decision.JobState;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import dev.sluice.threads.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One ScaledJob's Jobs: those that the watch shows, plus those created and less those deleted that it does not show yet.
 * Each Job is named and entered here before it is sent, so a slow watch or a lost answer never makes a second one.
 */
public final class JobLedger {

    /** How long the watch may take to show a Job before the API server is asked about it. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final int SENDS = 3;

    /** @param certain false when no answer came, so that the Job may or may not exist */
    private record Expected(Instant sent, boolean certain) {}

    /** How many of a batch of writes went through, and the first refusal. */
    public record Written(int count, @Nullable ApiException failure) {}

    private final Connection connection;
    private final JobWatch watch;
    private final ResourceId owner;
    private final String key;
    private final Map<String, Expected> expected = new ConcurrentHashMap<>();
    private final Set<String> deleted = ConcurrentHashMap.newKeySet();

    /** Names whose request may still be on its way. Using them first means that it can add nothing if it arrives. */
    private final Queue<String> unsettled = new ConcurrentLinkedQueue<>();

    private volatile boolean verified;

    public JobLedger(Connection connection, JobWatch watch, ResourceId owner) {
        this.connection = connection;
        this.watch = watch;
        this.owner = owner;
        this.key = Watch.key(owner.namespace(), owner.name());
    }

    /** The watch now shows this Job. */
    public void appeared(String job) {
        expected.remove(job);
        unsettled.remove(job);
    }

    /** Another replica may have created Jobs that the watch has yet to show. */
    public void distrust() {
        verified = false;
    }

    /** Checks against the API server whatever the watch may be missing. It makes no request in a steady state. */
    public void settle(Instant now) {
        if (!verified) {
            for (JsonNode job : connection
                    .reads()
                    .get(ApiKind.JOB.selecting(owner.namespace(), JobRecord.OWNER_LABEL + "=" + owner.name()))
                    .path("items")) {
                if (JobRecord.of(job).end() == null) {
                    expect(Json.name(job), new Expected(now, true));
                }
            }
            verified = true;
        }
        expected.forEach((name, entry) -> {
            if (!entry.certain || entry.sent.plus(PATIENCE).isBefore(now)) {
                if (connection
                        .reads()
                        .find(ApiKind.JOB.path(owner.namespace(), name))
                        .isPresent()) {
                    expected.replace(name, new Expected(now, true));
                } else if (expected.remove(name) != null && !entry.certain) {
                    unsettled.add(name);
                }
            }
        });
    }

    private void expect(String name, Expected entry) {
        expected.put(name, entry);
        if (watch.of(key).containsKey(name)) {
            expected.remove(name);
        }
    }

    /** The predicate says whether a Job made from the template with a given digest is out of date. */
    public List<TrackedJob> jobs(List<String> pendingPodConditions, Predicate<String> outdated) {
        // Copied first: a Job that moves from here to the watch meanwhile is then found in at least one of them.
        Map<String, Expected> unseen = new HashMap<>(expected);
        Map<String, JobRecord> seen = watch.of(key);
        deleted.retainAll(seen.keySet());
        List<TrackedJob> jobs = new ArrayList<>(seen.size() + unseen.size());
        for (JobRecord job : seen.values()) {
            unseen.remove(job.name());
            if (job.terminating() ? job.end() == null : !deleted.contains(job.name())) {
                jobs.add(watch.judge(job, pendingPodConditions, outdated.test(job.template())));
            }
        }
        unseen.forEach((name, entry) -> jobs.add(
                new TrackedJob(name, JobState.PENDING, entry.sent, entry.sent, null, null, null, false, false)));
        return jobs;
    }

    public Written create(JobTemplate template, int count, Instant now) {
        return inBatches(IntStream.range(0, count).boxed().toList(), _ -> {
            String name = Objects.requireNonNullElseGet(unsettled.poll(), template::newName);
            expect(name, new Expected(now, false));
            send(template, name);
            expected.replace(name, new Expected(now, true));
        });
    }

    private void send(JobTemplate template, String name) {
        for (int attempt = 1; ; attempt++) {
            try {
                connection.scaling().create(ApiKind.JOB.path(owner.namespace()), template.named(name));
                return;
            } catch (ApiException e) {
                if (e.alreadyExists()) {
                    return;
                }
                boolean worthRetrying = e.passing() || e.conflict();
                if (!worthRetrying && attempt == 1) {
                    expected.remove(name);
                }
                if (!worthRetrying || attempt == SENDS) {
                    throw e.saying(template.refusal(e.getMessage(), name));
                }
            }
        }
    }

    /** A Job that the watch has yet to show is left for a later cycle, and does not count as deleted. */
    public Written delete(List<String> names, boolean foreground) {
        List<JobRecord> jobs =
                names.stream().map(watch.of(key)::get).filter(Objects::nonNull).toList();
        return inBatches(jobs, job -> {
            connection.scaling().delete(ApiKind.JOB.path(owner.namespace(), job.name()), job.uid(), foreground);
            // One that is deleted in the foreground keeps its slot until its pods are gone, which only the watch shows.
            if (!foreground) {
                deleted.add(job.name());
            }
        });
    }

    /**
     * Sends one write alone, so that a template which the server refuses costs one request, then the rest side by side.
     * No more wait in line than can be sent, so another write in the namespace waits for one of them at most.
     */
    private static <T> Written inBatches(List<T> items, Consumer<T> write) {
        Queue<T> left = new ConcurrentLinkedQueue<>(items);
        AtomicInteger done = new AtomicInteger();
        AtomicReference<@Nullable ApiException> failure = new AtomicReference<>();
        BooleanSupplier next = () -> {
            T item = failure.get() == null ? left.poll() : null;
            if (item == null) {
                return false;
            }
            try {
                write.accept(item);
                done.incrementAndGet();
            } catch (ApiException e) {
                failure.compareAndSet(null, e);
            }
            return true;
        };
        if (next.getAsBoolean() && !left.isEmpty()) {
            try (ExecutorService writers = Executors.newThreadPerTaskExecutor(Threads.virtual("jobs"))) {
                for (int i = Math.min(left.size(), Connection.WRITES_FOR_EACH_NAMESPACE); i > 0; i--) {
                    writers.execute(() -> {
                        boolean more = true;
                        while (more) {
                            more = next.getAsBoolean();
                        }
                    });
                }
            }
        }
        return new Written(done.get(), failure.get());
    }
}
