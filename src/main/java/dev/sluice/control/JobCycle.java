package dev.sluice.control;

import dev.sluice.cluster.JobLedger;
import dev.sluice.cluster.JobTemplate;
import dev.sluice.cluster.Manifest;
import dev.sluice.control.Schedule.Next;
import dev.sluice.credentials.CredentialResolver;
import dev.sluice.decision.Decision;
import dev.sluice.decision.Intervals;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.JobDecider;
import dev.sluice.decision.JobMemory;
import dev.sluice.decision.JobPlan;
import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Plain;
import dev.sluice.decision.TrackedJob;
import dev.sluice.policy.Compiled;
import dev.sluice.policy.Policies;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledJobSpec;
import dev.sluice.resource.ScaledJobStatus;
import dev.sluice.resource.TriggerSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The cycle of a ScaledJob. */
final class JobCycle extends Cycle<JobPolicy> {

    /** Close enough to count as the same moment. Anything older might show messages that Jobs have since finished. */
    private static final Duration SAME_READ = Duration.ofMillis(20);

    private final JobLedger ledger;
    private final String firstTemplate;
    private final AtomicLong changes = new AtomicLong();

    private record Counted(long changes, JobCounts counts) {}

    private volatile @Nullable Counted counted;
    private @Nullable JobMemory memory;

    JobCycle(Services services, Manifest manifest) {
        super(services, manifest);
        ledger = new JobLedger(services.connection(), services.jobs(), manifest.id());
        firstTemplate = templateOf(manifest).digest();
    }

    private static JobTemplate templateOf(Manifest manifest) {
        return Objects.requireNonNull(manifest.definition().template());
    }

    private static @Nullable ScaledJobSpec specOf(Manifest.Definition definition) {
        return definition.resource() instanceof ScaledJob job ? job.getSpec() : null;
    }

    @Override
    Next evaluate(Manifest current, JobPolicy policy, TriggerSet triggers, Schedule.Cause cause) {
        if (!services.jobs().live()) {
            return Next.every(Duration.ofMillis(500));
        }
        JobTemplate template = templateOf(current);

        // Read. Jobs are counted first: one that finished during the read would otherwise be started again.
        ledger.settle(services.clock().instant());
        List<TrackedJob> jobs = jobs();
        if (policy.paused()) {
            triggers.close();
        } else {
            triggers.read(
                    new CredentialResolver.Subject(
                            id(),
                            template::podSpec,
                            Objects.requireNonNull(specOf(current.definition())).envSourceContainerName()),
                    SAME_READ);
        }
        if (overtaken(current)) {
            return Next.every(RETRY);
        }
        JobCounts counts = JobCounts.of(jobs);
        Observation observation = new Observation(
                services.clock().instant(),
                counts.unfinished(),
                counts.running(),
                policy.paused() ? Map.of() : triggers.readings(),
                true);

        // Decide.
        JobPlan plan = JobDecider.decide(
                policy, observation, jobs, memory == null ? seed(current, observation, jobs) : memory);
        memory = plan.memory();

        // Apply, and record.
        Decision decision =
                role().writes() && (plan.create() > 0 || !plan.removals().isEmpty())
                        ? apply(plan, policy, template)
                        : plan.decision();
        jobsChanged();
        report(current, observation, decision, plan.memory().lastActive());
        return new Next(
                Objects.requireNonNullElse(policy.pollingInterval(), Intervals.DEFAULT), triggers.phase(), null);
    }

    private JobMemory seed(Manifest current, Observation observation, List<TrackedJob> jobs) {
        boolean active = current.isTrue(Conditions.ACTIVE);
        boolean fallback = current.isTrue(Conditions.FALLBACK);
        services.recorder()
                .seeded(id(), observation.time(), observation.size(), active, current.lastActive(), fallback);
        jobs.stream().filter(job -> job.state().finished()).forEach(this::finished);
        return JobMemory.seed(observation.time(), active, current.lastActive(), fallback);
    }

    private Decision apply(JobPlan plan, JobPolicy policy, JobTemplate template) {
        Decision decision = plan.decision();
        Map<String, TrackedJob> now = jobs().stream().collect(Collectors.toMap(TrackedJob::name, job -> job));
        List<String> history = new ArrayList<>();
        List<String> unfinished = new ArrayList<>();
        for (JobPlan.Removal removal : plan.removals()) {
            TrackedJob job = now.get(removal.name());
            if (job != null && job.state().finished()) {
                history.add(job.name());
            } else if (job != null
                    && (!job.started() || (job.outdated() && policy.rollout() == JobPolicy.Rollout.IMMEDIATE))) {
                // Judged again, since it may have started while the triggers were read.
                unfinished.add(job.name());
            }
        }
        JobLedger.Written removed = ledger.delete(unfinished, policy.foregroundDeletion());
        // A Job that is deleted in the foreground keeps its slot until its pods are gone.
        int taken = JobCounts.of(now.values()).unfinished() - (policy.foregroundDeletion() ? 0 : removed.count());
        // A Job that was to go and stayed does the work of its replacement.
        int stayed = decision.from() + plan.create() - decision.to() - removed.count();
        JobLedger.Written created = ledger.create(
                template, Math.max(0, Math.min(policy.max() - taken, plan.create() - stayed)), decision.time());
        ledger.delete(history, false);

        int reached = decision.from() - removed.count() + created.count();
        if (created.failure() != null) {
            return Reporter.failed(
                    decision,
                    reached,
                    "Creating " + Plain.count(plan.create() - created.count(), "Job") + " failed",
                    created.failure());
        }
        if (removed.failure() != null) {
            return Reporter.failed(
                    decision,
                    reached,
                    "Deleting " + Plain.count(unfinished.size() - removed.count(), "Job") + " failed",
                    removed.failure());
        }
        return reached == decision.to()
                ? decision
                : Reporter.amended(
                        decision,
                        reached,
                        decision.reason(),
                        decision.explanation()
                                + " Some Jobs started or were still being deleted meanwhile, which leaves " + reached
                                + ".");
    }

    List<TrackedJob> jobs() {
        JobPolicy policy = policy();
        String template = templateOf(manifest()).digest();
        // A Job that KEDA made has no digest, and is taken to be from the template that Sluice first saw.
        return ledger.jobs(
                policy == null ? List.of() : policy.pendingPodConditions(),
                digest -> !(digest.isEmpty() ? firstTemplate : digest).equals(template));
    }

    void appeared(String job) {
        ledger.appeared(job);
    }

    void jobsChanged() {
        changes.incrementAndGet();
    }

    void finished(TrackedJob job) {
        if (role().decides()) {
            services.recorder().jobFinished(id(), job);
        }
    }

    @Override
    JobCounts jobCounts() {
        long version = changes.get();
        Counted last = counted;
        if (last == null || last.changes != version) {
            last = new Counted(version, JobCounts.of(jobs()));
            counted = last;
        }
        return last.counts;
    }

    /** Jobs are created at the polling interval alone, which is what bounds how fast a strategy adds them. */
    @Override
    void pushed() {}

    @Override
    Compiled<JobPolicy> compile(Manifest.Definition definition) {
        return Policies.compile((ScaledJob) definition.resource());
    }

    @Override
    List<TriggerSpec> triggerSpecs(Manifest.Definition definition) {
        ScaledJobSpec spec = specOf(definition);
        return spec == null ? List.of() : spec.triggers();
    }

    @Override
    Limits limits(JobPolicy policy) {
        return new Limits(policy.min(), policy.max(), policy.paused(), false, policy.fallback(), policy.triggers());
    }

    @Override
    void forget() {
        memory = null;
        ledger.distrust();
    }

    @Override
    int size() {
        return jobCounts().unfinished();
    }

    @Override
    Object status(Manifest current, StatusParts parts) {
        return new ScaledJobStatus(
                parts.conditions(),
                parts.lastActiveTime(),
                parts.externalMetricNames(),
                parts.activity(),
                parts.triggerTypes(),
                parts.authenticationNames(),
                null);
    }
}
