package dev.sluice.control;

import dev.sluice.cluster.ApiException;
import dev.sluice.cluster.ApiKind;
import dev.sluice.cluster.Manifest;
import dev.sluice.cluster.PodSets;
import dev.sluice.cluster.Target;
import dev.sluice.cluster.Workload;
import dev.sluice.control.Schedule.Next;
import dev.sluice.credentials.CredentialResolver;
import dev.sluice.decision.Decision;
import dev.sluice.decision.Intervals;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ReplicaMemory;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.Signal;
import dev.sluice.decision.SizeDecider;
import dev.sluice.decision.SizePlan;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.policy.Compiled;
import dev.sluice.policy.Policies;
import dev.sluice.resource.ScaledObject;
import dev.sluice.resource.ScaledObjectSpec;
import dev.sluice.resource.ScaledObjectStatus;
import dev.sluice.resource.TriggerSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The cycle of a ScaledObject. */
final class ObjectCycle extends Cycle<ReplicaPolicy> {

    /** A target that no watch covers is looked for this often, and has its environment read again this often. */
    private static final Duration UNWATCHED = Duration.ofSeconds(15);

    private final Rivals rivals = new Rivals();
    private final Original original = new Original();
    private final TargetPods pods = new TargetPods();

    /** Kept at hand, since an overview asks it of every resource. */
    private final AtomicInteger size = new AtomicInteger();

    private @Nullable ReplicaMemory memory;
    private @Nullable Target remembered;
    private volatile @Nullable Workload workload;

    /** A scale write that got no answer, and so may have taken effect. */
    private @Nullable Decision unanswered;

    /** The size that this cycle last set or is setting, whose echo from the watch is no news. */
    private volatile int expectedSize = -1;

    ObjectCycle(Services services, Manifest manifest) {
        super(services, manifest);
    }

    static @Nullable ScaledObjectSpec specOf(Manifest.Definition definition) {
        return definition.resource() instanceof ScaledObject object ? object.getSpec() : null;
    }

    @Override
    Next evaluate(Manifest current, ReplicaPolicy policy, TriggerSet triggers, Schedule.Cause cause) {
        ScaledObjectSpec spec = Objects.requireNonNull(specOf(current.definition()));
        Target target = Objects.requireNonNull(current.target());
        String rival = rivals.settle(services, current, target, role().writes());
        if (rival != null) {
            hold(current, Reason.CONFLICT, rival);
            return Next.every(WHILE_BLOCKED);
        }
        Workload found;
        try {
            found = services.workloads().read(target, spec.scaleTargetRef().apiVersionOrDefault());
        } catch (ApiException e) {
            if (e.passing()) {
                throw e;
            }
            workload = null;
            hold(current, Reason.TARGET_UNAVAILABLE, "spec.scaleTargetRef: " + e.getMessage() + ".");
            return Next.every(services.workloads().watched(target) ? WHILE_BLOCKED : Duration.ofSeconds(5));
        }
        workload = found;
        expectedSize = found.size();
        pods.follow(services, target, found, policy);

        // Read.
        boolean resuming = memory == null || !target.equals(remembered);
        boolean fresh = cause != Schedule.Cause.REVIEW || resuming;
        if (policy.paused()) {
            triggers.close();
        } else if (fresh) {
            var subject = new CredentialResolver.Subject(
                    id(),
                    () -> pods.spec(services, target, found, UNWATCHED),
                    spec.scaleTargetRef().envSourceContainerName());
            triggers.read(
                    subject,
                    cause == Schedule.Cause.POLL
                            ? interval(policy, triggers, found.size()).dividedBy(4)
                            : Duration.ZERO);
        }
        if (overtaken(current)) {
            return Next.every(RETRY);
        }
        Workload latest = Objects.requireNonNullElse(services.workloads().cached(target), found);
        int ready = pods.ready(latest);
        Observation observation = new Observation(
                services.clock().instant(),
                latest.size(),
                ready,
                policy.paused() ? Map.of() : triggers.readings(),
                fresh);

        // Decide.
        memory = memory == null || resuming ? seed(current, policy, observation) : confirmed(memory, latest.size());
        remembered = target;
        SizePlan plan = SizeDecider.decide(policy, observation, memory);
        ReplicaMemory next = plan.memory();
        Decision decision = plan.decision();
        Instant review = earliest(decision.holdEnds(), policy, observation.time());

        // Apply.
        original.note(target, latest, role().writes());
        if (role().writes()) {
            try {
                if (spec.restoresOriginalReplicaCount()) {
                    original.secure(
                            services,
                            current,
                            reporter,
                            () -> status(current, reporter.parts(null, limits(), triggers, null)));
                }
                if (decision.changesSize()) {
                    expectedSize = decision.to();
                    if (!services.workloads().scale(target, latest, decision.to())) {
                        nudge();
                        return Next.every(RETRY);
                    }
                    unanswered = null;
                    next = next.written(decision.time(), decision.from(), decision.to());
                    workload = latest.resized(decision.to(), latest.resourceVersion());
                    // Only a hold says when its limit ends, so a step that fell short is followed by one.
                    review = decision.to() == decision.wanted()
                            ? review
                            : observation.time().plusSeconds(1);
                }
            } catch (ApiException e) {
                if (e.passing() && decision.changesSize()) {
                    unanswered = decision;
                }
                decision = Reporter.failed(
                        decision, decision.from(), "Scaling " + target + " to " + decision.to() + " failed", e);
                review = e.passing() || e.conflict() ? observation.time().plus(RETRY) : review;
            }
        }
        memory = next;

        // Record.
        if (decision.to() != size() || decision.changesSize()) {
            refreshSize();
        }
        report(current, observation, decision, next.lastActive());
        return new Next(policy.paused() ? UNWATCHED : interval(policy, triggers, size()), triggers.phase(), review);
    }

    /** Counts a write against the rate limits once the size shows that it went through after all. */
    private ReplicaMemory confirmed(ReplicaMemory before, int size) {
        Decision write = unanswered;
        if (write == null || size == write.from()) {
            return before;
        }
        unanswered = null;
        return size == write.to() ? before.written(write.time(), write.from(), write.to()) : before;
    }

    private ReplicaMemory seed(Manifest current, ReplicaPolicy policy, Observation observation) {
        unanswered = null;
        // A status is written after the scale write, so a target that is up while its status says "at rest" was just
        // woken.
        boolean woken = observation.size() > policy.rest()
                && current.condition(Conditions.ACTIVE)
                        .filter(condition -> Conditions.NOT_ACTIVE.equals(condition.reason()))
                        .isPresent();
        boolean active = woken || current.isTrue(Conditions.ACTIVE);
        boolean fallback = current.isTrue(Conditions.FALLBACK);
        services.recorder()
                .seeded(id(), observation.time(), observation.size(), active, current.lastActive(), fallback);
        return ReplicaMemory.seed(observation.time(), observation.size(), active, current.lastActive(), fallback);
    }

    private static Duration interval(ReplicaPolicy policy, TriggerSet triggers, int size) {
        Duration shortest = null;
        for (LiveTrigger trigger : triggers.all()) {
            Duration wanted = Intervals.of(
                    policy.pollingInterval(),
                    trigger.cheap(),
                    Boolean.TRUE.equals(trigger.spec().useCachedMetrics()),
                    size);
            // A cron trigger reads nothing, so it must not lift the others above the interval that they ask for.
            if (trigger.needsRead() && (shortest == null || wanted.compareTo(shortest) < 0)) {
                shortest = wanted;
            }
        }
        return shortest == null ? Intervals.of(policy.pollingInterval(), false, false, size) : shortest;
    }

    /** The end of the hold or the next cron edge, whichever is first. */
    private static @Nullable Instant earliest(@Nullable Instant holdEnds, ReplicaPolicy policy, Instant now) {
        Instant earliest = holdEnds != null && holdEnds.isAfter(now) ? holdEnds : null;
        for (TriggerPolicy trigger : policy.triggers()) {
            Instant edge = trigger.signal() instanceof Signal.Scheduled scheduled
                    ? scheduled.window().nextEdge(now).orElse(null)
                    : null;
            if (edge != null && (earliest == null || edge.isBefore(earliest))) {
                earliest = edge;
            }
        }
        return earliest;
    }

    void targetChanged() {
        refreshSize();
        Target target = manifest().target();
        Workload now = target == null ? null : services.workloads().cached(target);
        Workload known = workload;
        if (now == null
                || known == null
                || now.size() != expectedSize
                || !now.envDigest().equals(known.envDigest())) {
            nudge();
        }
    }

    PodSets.@Nullable Following targetPods() {
        return pods.following();
    }

    @Override
    Compiled<ReplicaPolicy> compile(Manifest.Definition definition) {
        return Policies.compile((ScaledObject) definition.resource());
    }

    @Override
    List<TriggerSpec> triggerSpecs(Manifest.Definition definition) {
        ScaledObjectSpec spec = specOf(definition);
        return spec == null ? List.of() : spec.triggers();
    }

    @Override
    Limits limits(ReplicaPolicy policy) {
        return new Limits(
                policy.min(),
                policy.max(),
                policy.overrides().anyPause(),
                policy.modifiers() != null,
                policy.fallback(),
                policy.triggers());
    }

    @Override
    void forget() {
        memory = null;
        pods.close();
    }

    @Override
    void roleChanged() {
        original.forget();
    }

    @Override
    boolean needsFinalizer(Manifest current) {
        ScaledObjectSpec spec = specOf(current.definition());
        return spec != null && spec.restoresOriginalReplicaCount();
    }

    @Override
    void finish(Manifest current) {
        Target target = current.target();
        // A successor has already begun to scale the target, and would have to undo the restored size under load.
        if (target != null
                && needsFinalizer(current)
                && Rivals.others(services, current, target).findAny().isEmpty()
                && rivals.settle(services, current, target, true) == null) {
            original.restore(services, current, target);
        }
    }

    @Override
    int size() {
        return size.get();
    }

    private int lookUpSize() {
        Target target = manifest().target();
        Workload known = target != null && services.workloads().watched(target)
                ? services.workloads().cached(target)
                : workload;
        return known == null ? 0 : known.size();
    }

    /** Looks the size up again. It repeats until the size stands, so that a slower thread leaves no older one. */
    @Override
    void refreshSize() {
        int stored;
        do {
            stored = lookUpSize();
            size.set(stored);
        } while (stored != lookUpSize());
    }

    @Override
    Object status(Manifest current, StatusParts parts) {
        Workload known = workload;
        ApiKind kind = known == null ? null : known.kind();
        ReplicaPolicy policy = policy();
        Integer pausedAt = policy == null ? null : policy.overrides().pausedReplicas();
        return new ScaledObjectStatus(
                parts.conditions(),
                parts.lastActiveTime(),
                kind == null ? null : kind.apiVersion() + "." + kind.kind(),
                kind == null
                        ? null
                        : new ScaledObjectStatus.GroupVersionKindResource(
                                kind.group(), kind.version(), kind.kind(), kind.plural()),
                original.count(current),
                pausedAt == null ? null : Long.valueOf(pausedAt),
                parts.externalMetricNames(),
                parts.resourceMetricNames(),
                limits().formula() ? "composite-metric" : null,
                parts.health(),
                parts.activity(),
                parts.triggerTypes(),
                parts.authenticationNames(),
                null);
    }
}
