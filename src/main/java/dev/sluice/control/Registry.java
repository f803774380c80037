package dev.sluice.control;

import dev.sluice.cluster.Index;
import dev.sluice.cluster.JobWatch;
import dev.sluice.cluster.Manifest;
import dev.sluice.cluster.Target;
import dev.sluice.cluster.Watch;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every resource's cycle, found by name or by what it scales. It passes on what the watches see. */
final class Registry implements JobWatch.Listener {

    private final Map<String, Cycle<?>> objects = new ConcurrentHashMap<>();
    private final Map<String, Cycle<?>> jobs = new ConcurrentHashMap<>();
    private final Index<Target, ObjectCycle> byTarget = new Index<>();

    private Map<String, Cycle<?>> of(ResourceId.Kind kind) {
        return kind == ResourceId.Kind.SCALED_OBJECT ? objects : jobs;
    }

    @Nullable
    Cycle<?> get(ResourceId.Kind kind, String namespace, String name) {
        return of(kind).get(Watch.key(namespace, name));
    }

    @Nullable
    Cycle<?> get(ResourceId id) {
        Cycle<?> cycle = get(id.kind(), id.namespace(), id.name());
        return cycle != null && cycle.id().equals(id) ? cycle : null;
    }

    Stream<Cycle<?>> all() {
        return Stream.concat(objects.values().stream(), jobs.values().stream());
    }

    List<ObjectCycle> scaling(Target target) {
        return byTarget.get(target);
    }

    void manifestChanged(Services services, String key, @Nullable Manifest before, @Nullable Manifest after) {
        Map<String, Cycle<?>> cycles =
                of(Objects.requireNonNull(after == null ? before : after).id().kind());
        Cycle<?> cycle = cycles.get(key);
        // A relist can show a new resource of the same name without showing the old one's deletion.
        if (cycle != null && (after == null || !after.id().equals(cycle.id()))) {
            cycles.remove(key);
            retarget(cycle, before, null);
            cycle.removed();
            cycle = null;
        }
        if (after != null && cycle != null) {
            cycle.update(after);
            retarget(cycle, before, after);
        } else if (after != null) {
            Cycle<?> added = after.id().kind() == ResourceId.Kind.SCALED_OBJECT
                    ? new ObjectCycle(services, after)
                    : new JobCycle(services, after);
            cycles.put(key, added);
            retarget(added, null, after);
            added.begin();
        }
    }

    private void retarget(Cycle<?> cycle, @Nullable Manifest before, @Nullable Manifest after) {
        Target from = before == null ? null : before.target();
        Target to = after == null ? null : after.target();
        if (cycle instanceof ObjectCycle object && !Objects.equals(from, to)) {
            if (from != null) {
                byTarget.remove(from, object);
                rivalsChanged(from);
            }
            if (to != null) {
                // Added first, or a rival could look before there is anything to find.
                List<ObjectCycle> rivals = byTarget.get(to);
                byTarget.add(to, object);
                rivals.forEach(Cycle::nudge);
            }
        }
    }

    /** Another writer of this target came or went. */
    void rivalsChanged(Target target) {
        byTarget.get(target).forEach(Cycle::nudge);
    }

    void targetChanged(Target target) {
        byTarget.get(target).forEach(ObjectCycle::targetChanged);
    }

    @Override
    public void appeared(String scaledJob, String job) {
        if (jobs.get(scaledJob) instanceof JobCycle cycle) {
            cycle.appeared(job);
        }
    }

    @Override
    public void changed(String scaledJob) {
        if (jobs.get(scaledJob) instanceof JobCycle cycle) {
            cycle.jobsChanged();
        }
    }

    @Override
    public void finished(String scaledJob, TrackedJob job) {
        if (jobs.get(scaledJob) instanceof JobCycle cycle) {
            cycle.finished(job);
        }
    }
}
