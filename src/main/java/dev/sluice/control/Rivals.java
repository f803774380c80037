package dev.sluice.control;

import dev.sluice.cluster.Autoscalers;
import dev.sluice.cluster.Manifest;
import dev.sluice.cluster.Target;
import dev.sluice.resource.Annotations;
import dev.sluice.resource.ScaledObject;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds another writer of a ScaledObject's target, and removes the HPA that KEDA left or that the manifest hands over. */
final class Rivals {

    private static final Comparator<Manifest> OLDEST_FIRST = Comparator.<Manifest, Instant>comparing(
                    manifest -> manifest.definition().created())
            // Creation times have whole seconds. Within one, the resource that is already scaling keeps its place.
            .thenComparing(manifest -> !manifest.isTrue(Conditions.SCALING))
            .thenComparing(manifest -> manifest.id().name());

    private @Nullable String deletedHpa;

    /** The other ScaledObjects that name the target and are not being deleted. */
    static Stream<Manifest> others(Services services, Manifest own, Target target) {
        return services.registry().scaling(target).stream()
                .map(Cycle::manifest)
                .filter(rival -> !rival.id().equals(own.id()) && !rival.terminating());
    }

    /** Says who else writes the target, or gives null when the way is clear. */
    @Nullable
    String settle(Services services, Manifest own, Target target, boolean mayDelete) {
        Manifest older = others(services, own, target)
                .filter(rival -> OLDEST_FIRST.compare(rival, own) < 0)
                .min(OLDEST_FIRST)
                .orElse(null);
        if (older != null) {
            return target + " is already scaled by the older ScaledObject "
                    + older.id().name() + ". Delete one of the two.";
        }
        var object = (ScaledObject) own.definition().resource();
        for (Autoscalers.Hpa hpa : services.autoscalers().on(target)) {
            if (!hpa.yieldsTo(object)) {
                return target + " is already scaled by the HorizontalPodAutoscaler " + hpa.name()
                        + ". Delete it, or hand it over with the annotation " + Annotations.TRANSFER_HPA_OWNERSHIP
                        + ".";
            }
            if (mayDelete && !hpa.uid().equals(deletedHpa)) {
                if (hpa.madeFor(object)
                        && deletedHpa != null
                        && services.authority().kedaInstalled()) {
                    return "KEDA has made its HorizontalPodAutoscaler " + hpa.name()
                            + " again, so it still manages this namespace. Take the namespace out of KEDA's WATCH_NAMESPACE, then delete the HPA.";
                }
                services.autoscalers().delete(hpa);
                deletedHpa = hpa.uid();
            }
        }
        return null;
    }
}
