package dev.sluice.control;

import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import java.util.List;
import java.util.Optional;

/** The live state of every resource, whichever replica scales it. Calls answer from memory. */
public interface Fleet {

    List<ResourceView> all();

    Optional<ResourceView> find(ResourceId.Kind kind, String namespace, String name);

    /** A ScaledJob's Jobs, newest first. */
    List<TrackedJob> jobs(ResourceId id);

    /** What keeps Sluice from seeing the cluster, and what to do about it; empty when all is well. */
    Optional<String> problem();
}
