package dev.sluice.control;

import dev.sluice.cluster.ApiException;
import dev.sluice.cluster.Finalizers;
import dev.sluice.cluster.Manifest;
import dev.sluice.control.Authority.Role;
import dev.sluice.control.Schedule.Next;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.policy.Compiled;
import dev.sluice.policy.Finding;
import dev.sluice.resource.TriggerSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One resource's live state, and the part of its cycle that both kinds share. Only the cycle's own thread changes it;
 * the volatile fields are those that watches and views touch.
 *
 * @param <P> its policy
 */
abstract sealed class Cycle<P> permits ObjectCycle, JobCycle {

    /** How soon to try again when the API server is at fault. */
    static final Duration RETRY = Duration.ofSeconds(2);

    /** How often a resource that cannot be scaled is looked at again, which also repeats a status write that failed. */
    static final Duration WHILE_BLOCKED = Duration.ofSeconds(15);

    /** An absent API server costs the Lease sooner than this, so a fault that lasts longer is this resource's own. */
    private static final Duration LASTING_FAULT = Duration.ofSeconds(10);

    /** A manifest with what was made of it. */
    record Loaded<P>(Manifest.Definition definition, Compiled<P> compiled, Limits limits, TriggerSet triggers) {}

    final Services services;
    final Reporter reporter;
    private final ResourceId id;
    private final Schedule.Pulse pulse;
    private final Runnable pushed = this::pushed;

    private volatile Manifest manifest;
    private volatile @Nullable Loaded<P> loaded;
    private volatile Role role = Role.WAITING;
    private volatile boolean removed;
    private @Nullable Instant faultSince;
    private boolean yieldedToEdit;

    Cycle(Services services, Manifest manifest) {
        this.services = services;
        this.manifest = manifest;
        id = manifest.id();
        reporter = new Reporter(services, manifest);
        pulse = services.schedule().pulse(id, this::run);
    }

    abstract Compiled<P> compile(Manifest.Definition definition);

    abstract List<TriggerSpec> triggerSpecs(Manifest.Definition definition);

    abstract Limits limits(P policy);

    /** Reads, decides, applies and records. */
    abstract Next evaluate(Manifest current, P policy, TriggerSet triggers, Schedule.Cause cause);

    /** Drops the decision state, so that the next evaluation starts from what the cluster shows. */
    abstract void forget();

    /** Drops what held only while no other replica could write. */
    void roleChanged() {}

    /** Does whatever must happen before the resource may be deleted. */
    void finish(Manifest current) {}

    /** Whether deletion has work to do. */
    boolean needsFinalizer(Manifest current) {
        return false;
    }

    /** The replicas, or the unfinished Jobs, with no request made. */
    abstract int size();

    /** Brings {@link #size} up to date. */
    void refreshSize() {}

    /** The status that goes with these conditions. */
    abstract Object status(Manifest current, StatusParts parts);

    private Next run(Schedule.Cause cause) {
        Manifest current = manifest;
        Role now = removed ? Role.WAITING : services.authority().in(id.namespace());
        if (!now.equals(role)) {
            leave(now);
        }
        if (removed) {
            triggers().close();
            return Next.ON_CHANGE;
        }
        Loaded<P> ready = load(current.definition());
        if (!now.decides()) {
            return Next.ON_CHANGE;
        }
        try {
            Next next = attempt(current, ready, cause);
            faultSince = null;
            return next;
        } catch (ApiException e) {
            return faulted(current, e);
        }
    }

    private Next attempt(Manifest current, Loaded<P> ready, Schedule.Cause cause) {
        boolean finalized = current.finalizers().contains(Finalizers.NAME);
        if (role.writes() && finalized && (current.terminating() || !needsFinalizer(current))) {
            release(current);
        }
        if (current.terminating()) {
            forget();
            ready.triggers.close();
            return Next.ON_CHANGE;
        }
        P policy = ready.compiled.policy();
        if (policy == null) {
            hold(current, Reason.INVALID, ready.compiled.refusal());
            return Next.every(WHILE_BLOCKED);
        }
        return evaluate(current, policy, ready.triggers, cause);
    }

    private Next faulted(Manifest current, ApiException fault) {
        if (fault.notSent() || fault.conflict()) {
            return Next.every(RETRY);
        }
        if (!fault.passing()) {
            hold(current, Reason.WRITE_FAILED, "The API server refused a request: " + fault.getMessage());
            return Next.every(WHILE_BLOCKED);
        }
        Instant now = services.clock().instant();
        if (faultSince == null) {
            faultSince = now;
        } else if (faultSince.plus(LASTING_FAULT).isBefore(now)) {
            hold(current, Reason.WRITE_FAILED, "A request to the API server keeps failing: " + fault.getMessage());
        }
        return Next.every(RETRY);
    }

    /**
     * Whether the resource was deleted or edited, or this replica's role changed, since the cycle began. A read can take
     * minutes, and nothing may be done on its strength then. Each of these changes has already asked for another cycle.
     */
    final boolean overtaken(Manifest current) {
        Manifest latest = manifest;
        // Never twice in a row, or edits that come faster than a slow source answers would stop all scaling.
        yieldedToEdit = !yieldedToEdit
                && !latest.definition().revision().equals(current.definition().revision());
        return yieldedToEdit
                || removed
                || latest.terminating()
                || !role.equals(services.authority().in(id.namespace()));
    }

    private void release(Manifest current) {
        if (current.terminating()) {
            finish(current);
        }
        Finalizers.set(services.connection().scaling(), current.path(), id.uid(), false);
    }

    private void leave(Role next) {
        if (role.decides() && (removed || !next.decides())) {
            services.recorder().released(id, services.clock().instant(), removed && !movedToAnotherShard());
        }
        if (!next.decides()) {
            triggers().close();
        }
        forget();
        roleChanged();
        faultSince = null;
        reporter.reset(manifest);
        role = next;
    }

    /** A watch reports a resource whose labels no longer match just as it does a deleted one. */
    private boolean movedToAnotherShard() {
        try {
            return services.selective()
                    && new Manifests(services.connection().reads()).live(id).isPresent();
        } catch (ApiException _) {
            return true;
        }
    }

    private Loaded<P> load(Manifest.Definition definition) {
        Loaded<P> present = loaded;
        if (present == null || !present.definition.revision().equals(definition.revision())) {
            Compiled<P> compiled = compile(definition);
            Limits limits = compiled.policy() == null ? Limits.NONE : limits(compiled.policy());
            present = new Loaded<>(
                    definition,
                    compiled,
                    limits,
                    triggers()
                            .edited(
                                    services,
                                    id.namespace(),
                                    triggerSpecs(definition),
                                    limits.triggers(),
                                    limits.formula(),
                                    pushed));
            loaded = present;
            refreshSize();
            reporter.edited();
        }
        return present;
    }

    /** Reports a cause outside the triggers for which nothing is scaled. Nothing is read meanwhile. */
    final void hold(Manifest current, Reason reason, String explanation) {
        forget();
        triggers().close();
        Instant now = services.clock().instant();
        refreshSize();
        int size = size();
        report(
                current,
                new Observation(now, size, 0, Map.of(), false),
                Decision.hold(now, size, reason, explanation),
                null);
    }

    final void report(Manifest current, Observation observation, Decision decision, @Nullable Instant lastActive) {
        services.recorder()
                .evaluated(
                        id,
                        observation,
                        decision,
                        jobCounts(),
                        role.writes() && (decision.reason() != Reason.WRITE_FAILED || decision.changesSize()));
        reporter.decided(decision, role.writes());
        if (role.writes()) {
            reporter.publish(current, status(current, reporter.parts(decision, limits(), triggers(), lastActive)));
        }
    }

    /** Tells the watches' threads apart from the cycle's: this only notes the change and asks for a cycle. */
    final void update(Manifest next) {
        Manifest previous = manifest;
        manifest = next;
        if (!Objects.equals(previous.status(), next.status())) {
            reporter.statusSeen(next);
        }
        if (!previous.definition().revision().equals(next.definition().revision())
                || previous.terminating() != next.terminating()) {
            pulse.runNow();
        }
    }

    final void removed() {
        removed = true;
        pulse.runNow();
    }

    final void begin() {
        pulse.begin();
    }

    final void nudge() {
        pulse.nudge();
    }

    /** A source knows that a read would give something new. */
    void pushed() {
        nudge();
    }

    final ResourceId id() {
        return id;
    }

    final Manifest manifest() {
        return manifest;
    }

    final Role role() {
        return role;
    }

    final TriggerSet triggers() {
        Loaded<P> present = loaded;
        return present == null ? TriggerSet.NONE : present.triggers;
    }

    final @Nullable P policy() {
        Loaded<P> present = loaded;
        return present == null ? null : present.compiled.policy();
    }

    final Limits limits() {
        Loaded<P> present = loaded;
        return present == null ? Limits.NONE : present.limits;
    }

    final List<Finding> findings() {
        Loaded<P> present = loaded;
        return present == null ? List.of() : present.compiled.findings();
    }

    @Nullable
    JobCounts jobCounts() {
        return null;
    }
}
