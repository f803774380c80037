package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * What the four kinds share.
 *
 * <p>One object that failed to deserialize would break the watch for all, so the specs use only types that hold
 * whatever an API server accepts, under KEDA's CRDs too: whole numbers are longs, and choices, times and quantities are
 * text. The policy package narrows them and reports what does not fit.
 *
 * <p>This is not a fabric8 CustomResource, which derives ten fields by reflection for every instance.
 */
@Part
@JsonDeserialize(using = ValueDeserializer.None.class)
@JsonPropertyOrder({"apiVersion", "kind", "metadata", "spec", "status"})
public abstract sealed class KedaResource<S, T> implements HasMetadata
        permits ScaledObject, ScaledJob, TriggerAuthentication, ClusterTriggerAuthentication {

    public static final String GROUP = "keda.sh";
    public static final String VERSION = "v1alpha1";
    public static final String API_VERSION = GROUP + "/" + VERSION;

    private ObjectMeta metadata = new ObjectMeta();
    private @Nullable S spec;
    private @Nullable T status;

    @Override
    public String getApiVersion() {
        return API_VERSION;
    }

    @Override
    public void setApiVersion(String version) {
        // Each kind has one version.
    }

    @Override
    public String getKind() {
        return getClass().getSimpleName();
    }

    @Override
    public ObjectMeta getMetadata() {
        return metadata;
    }

    @Override
    public void setMetadata(ObjectMeta metadata) {
        this.metadata = metadata;
    }

    /** Null only where KEDA's CRD has let in a ScaledJob without one. */
    @Required
    @JsonPropertyDescription("What the author wants.")
    public @Nullable S getSpec() {
        return spec;
    }

    public void setSpec(@Nullable S spec) {
        this.spec = spec;
    }

    @JsonPropertyDescription("What the autoscaler last saw and did.")
    public @Nullable T getStatus() {
        return status;
    }

    public void setStatus(@Nullable T status) {
        this.status = status;
    }

    /** The value of one of the {@link Annotations}, or null when it is not set. */
    public @Nullable String annotation(String name) {
        Map<String, String> annotations = metadata.getAnnotations();
        return annotations == null ? null : annotations.get(name);
    }

    /** Leaves out the spec, which may hold a secret. */
    @Override
    public String toString() {
        return getKind() + " " + (metadata.getNamespace() == null ? "" : metadata.getNamespace() + "/")
                + metadata.getName();
    }
}
