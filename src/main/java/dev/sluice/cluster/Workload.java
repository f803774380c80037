package dev.sluice.cluster;

/**
 * What a decision needs of a scale target.
 *
 * @param size spec.replicas
 * @param ready ready pods where the kind reports them, else status.replicas
 * @param selector the label selector of its pods; empty if the kind states none
 * @param envDigest changes when its containers' environment does; empty for a kind that is not watched
 */
public record Workload(ApiKind kind, int size, int ready, String selector, String envDigest, String resourceVersion) {

    /** Whether it comes from a watch, and not from /scale. */
    public boolean watched() {
        return !envDigest.isEmpty();
    }

    public Workload resized(int replicas, String version) {
        return new Workload(kind, replicas, ready, selector, envDigest, version);
    }

    boolean isNewerThan(Workload other) {
        return Long.parseLong(resourceVersion) > Long.parseLong(other.resourceVersion);
    }
}
