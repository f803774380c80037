package dev.sluice.cluster;

import dev.sluice.decision.ResourceId;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** A kind that the API server serves, and the paths at which it does. The core group is the empty string. */
public record ApiKind(String group, String version, String kind, String plural, boolean namespaced) {

    public static final ApiKind SCALED_OBJECT = keda("ScaledObject", true);
    public static final ApiKind SCALED_JOB = keda("ScaledJob", true);
    public static final ApiKind AUTHENTICATION = keda("TriggerAuthentication", true);
    public static final ApiKind CLUSTER_AUTHENTICATION = keda("ClusterTriggerAuthentication", false);
    public static final ApiKind DEPLOYMENT = regular("apps", "v1", "Deployment");
    public static final ApiKind STATEFUL_SET = regular("apps", "v1", "StatefulSet");
    public static final ApiKind JOB = regular("batch", "v1", "Job");
    public static final ApiKind HPA = regular("autoscaling", "v2", "HorizontalPodAutoscaler");
    public static final ApiKind LEASE = regular("coordination.k8s.io", "v1", "Lease");
    public static final ApiKind ENDPOINT_SLICE = regular("discovery.k8s.io", "v1", "EndpointSlice");
    public static final ApiKind POD = regular("", "v1", "Pod");
    public static final ApiKind EVENT = regular("", "v1", "Event");
    public static final ApiKind SECRET = regular("", "v1", "Secret");
    public static final ApiKind CONFIG_MAP = regular("", "v1", "ConfigMap");
    public static final ApiKind SERVICE_ACCOUNT = regular("", "v1", "ServiceAccount");
    public static final ApiKind POD_METRICS = new ApiKind("metrics.k8s.io", "v1beta1", "PodMetrics", "pods", true);

    private static ApiKind keda(String kind, boolean namespaced) {
        return new ApiKind("keda.sh", "v1alpha1", kind, kind.toLowerCase(Locale.ROOT) + "s", namespaced);
    }

    private static ApiKind regular(String group, String version, String kind) {
        return new ApiKind(group, version, kind, kind.toLowerCase(Locale.ROOT) + "s", true);
    }

    public static ApiKind of(ResourceId.Kind kind) {
        return kind == ResourceId.Kind.SCALED_OBJECT ? SCALED_OBJECT : SCALED_JOB;
    }

    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    static String root(String group, String version) {
        return (group.isEmpty() ? "/api/" : "/apis/" + segment(group) + "/") + segment(version);
    }

    /** The collection in one namespace, or in all of them for the empty string. */
    public String path(String namespace) {
        String scope = namespaced && !namespace.isEmpty() ? "/namespaces/" + segment(namespace) : "";
        return root(group, version) + scope + "/" + plural;
    }

    public String path(String namespace, String name) {
        return path(namespace) + "/" + segment(name);
    }

    public String selecting(String namespace, String labelSelector) {
        return path(namespace) + "?labelSelector=" + URLEncoder.encode(labelSelector, StandardCharsets.UTF_8);
    }

    /** Names come from tenants' manifests, and one such as {@code ../secrets} must not reach another path. */
    private static String segment(String name) {
        if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/") || name.contains("%")) {
            throw new ApiException(ApiException.BAD_REQUEST, "\"" + name + "\" is not a Kubernetes name");
        }
        return URLEncoder.encode(name, StandardCharsets.UTF_8);
    }

    ResourceDefinitionContext definition() {
        return new ResourceDefinitionContext.Builder()
                .withGroup(group.isEmpty() ? null : group)
                .withVersion(version)
                .withKind(kind)
                .withPlural(plural)
                .withNamespaced(namespaced)
                .build();
    }
}
