package dev.sluice.control;

import dev.sluice.cluster.ApiException;
import dev.sluice.cluster.Finalizers;
import dev.sluice.cluster.Manifest;
import dev.sluice.cluster.Target;
import dev.sluice.cluster.Workload;
import dev.sluice.resource.ScaledObjectSpec;
import dev.sluice.resource.ScaledObjectStatus;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The size that a target had before it was first scaled, and its return when the ScaledObject is deleted. */
final class Original {

    private static final Logger log = LoggerFactory.getLogger(Original.class);

    private @Nullable Long noted;
    private @Nullable Target notedOf;

    /** Whether the stored count is that of an earlier target. */
    private boolean retargeted;

    /** The stored count, or else the one that is on its way to the status. */
    @Nullable
    Long count(Manifest manifest) {
        Long stored = stored(manifest);
        return stored == null || retargeted ? noted : stored;
    }

    private static @Nullable Long stored(Manifest manifest) {
        return manifest.status() instanceof ScaledObjectStatus status ? status.originalReplicaCount() : null;
    }

    /** Follows the target's size until this replica may write, and keeps it from then on. */
    void note(Target target, Workload workload, boolean writing) {
        if (!writing) {
            forget();
        } else if (!target.equals(notedOf)) {
            retargeted = notedOf != null;
            notedOf = target;
            noted = (long) workload.size();
        }
    }

    /** Another replica may write from now on, so only the status can be trusted afterwards. */
    void forget() {
        noted = null;
        notedOf = null;
        retargeted = false;
    }

    /** Stores the finalizer and the count, which must both outlive a crash that follows the first scale write. */
    void secure(Services services, Manifest manifest, Reporter reporter, Supplier<Object> status) {
        if (!Objects.equals(stored(manifest), count(manifest))) {
            reporter.store(manifest, status.get());
        }
        if (!manifest.finalizers().contains(Finalizers.NAME)) {
            Finalizers.set(
                    services.connection().scaling(),
                    manifest.path(),
                    manifest.id().uid(),
                    true);
        }
    }

    /** A target that is gone or refuses the write does not block the deletion. A passing fault is tried again. */
    void restore(Services services, Manifest manifest, Target target) {
        Long count = count(manifest);
        ScaledObjectSpec spec = ObjectCycle.specOf(manifest.definition());
        if (count == null || spec == null || (notedOf != null && !notedOf.equals(target))) {
            return;
        }
        try {
            Workload workload;
            do {
                workload =
                        services.workloads().read(target, spec.scaleTargetRef().apiVersionOrDefault());
            } while (workload.size() != count && !services.workloads().scale(target, workload, count.intValue()));
        } catch (ApiException e) {
            if (e.passing() || e.notSent() || e.conflict()) {
                throw e;
            }
            log.info(
                    "{} was not restored to {} replicas when {} was deleted: {}",
                    target,
                    count,
                    manifest.id(),
                    e.getMessage());
        }
    }
}
