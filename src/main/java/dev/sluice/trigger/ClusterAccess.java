package dev.sluice.trigger;

import dev.sluice.decision.PodUsage;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.Signal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What triggers need of the cluster. A call may block, and throws {@link ReadException} with a cause for users. */
public interface ClusterAccess {

    /** Starts following the pods that match a label selector, written as kubectl takes it. */
    Pods watchPods(String namespace, String selector, Runnable changed);

    /**
     * The use and requests of the pods of the owner's scale target.
     *
     * @param container the one container to count; null for the whole pod
     */
    List<PodUsage> podUsage(ResourceId owner, Signal.Resource.Name resource, @Nullable String container);

    /** A Service's ready endpoints, one for each address and port. */
    List<Endpoint> readyEndpoints(String namespace, String service);

    /** One key of a ConfigMap, or of a Secret (decoded); empty when the object or the key is missing. */
    Optional<String> data(DataKind kind, String namespace, String name, String key);

    Map<String, String> serviceAccountAnnotations(String namespace, String serviceAccount);

    /** A short-lived token of a service account, for one audience. */
    String serviceAccountToken(String namespace, String serviceAccount, String audience);

    /** The kinds that hold keyed data. */
    enum DataKind {
        CONFIG_MAP("ConfigMap"),
        SECRET("Secret");

        private final String title;

        DataKind(String title) {
            this.title = title;
        }

        @Override
        public String toString() {
            return title;
        }
    }

    /** An address, and the port on which the pod itself listens. */
    record Endpoint(String address, int port) {}

    /** Matching pods that have neither succeeded nor failed. Both counts wait until the pods have been listed. */
    interface Pods extends AutoCloseable {
        int count();

        /** How many different nodes they are assigned to. */
        int nodes();

        @Override
        void close();
    }
}
