package dev.sluice.control;

import dev.sluice.credentials.CredentialSettings;
import dev.sluice.net.OutboundSettings;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * What the administrator sets under {@code sluice.}.
 *
 * @param namespace Sluice's own, which holds its Lease; empty for the pod's or the kubeconfig's
 * @param namespaces those to watch; empty for all
 * @param labelSelector which ScaledObjects and ScaledJobs are this shard's
 * @param shard tells this shard's Lease from the others'
 * @param clusterObjectNamespace where a ClusterTriggerAuthentication's Secrets are; empty for Sluice's own
 */
@ConfigurationProperties("sluice")
public record Settings(
        @DefaultValue("control") Mode mode,
        @DefaultValue("") String namespace,
        @DefaultValue List<String> namespaces,
        @DefaultValue("") String labelSelector,
        @DefaultValue("") String shard,
        @DefaultValue("") String clusterObjectNamespace,
        @DefaultValue CredentialSettings credentials,
        @DefaultValue Keda keda,
        @DefaultValue Net outbound) {

    public Settings {
        namespaces = namespaces.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (!shard.matches("([a-z0-9]([-a-z0-9]{0,48}[a-z0-9])?)?")) {
            throw new IllegalArgumentException("sluice.shard must be up to 50 lower-case letters, digits and hyphens");
        }
    }

    /** Whether Sluice acts on its decisions. */
    public enum Mode {
        CONTROL,
        OBSERVE
    }

    /**
     * How to live beside KEDA.
     *
     * @param namespace where to look for KEDA's Lease; empty for everywhere
     * @param handedOver namespaces that Sluice controls even while KEDA is installed
     * @param quietPeriod how long KEDA's Lease must go unrenewed before KEDA counts as gone
     */
    public record Keda(
            @DefaultValue("") String namespace,
            @DefaultValue Set<String> handedOver,
            @DefaultValue("5m") Duration quietPeriod) {}

    /** Limits on requests to sources. What is unset takes its value from {@link OutboundSettings#DEFAULTS}. */
    public record Net(
            @Nullable Duration timeout,
            @Nullable DataSize maxResponseSize,
            @Nullable Integer maxPerBackend,
            @DefaultValue List<String> identityHosts) {
        OutboundSettings resolved() {
            OutboundSettings defaults = OutboundSettings.DEFAULTS;
            return new OutboundSettings(
                    Objects.requireNonNullElse(timeout, defaults.timeout()),
                    maxResponseSize == null ? defaults.maxResponseBytes() : Math.toIntExact(maxResponseSize.toBytes()),
                    Objects.requireNonNullElse(maxPerBackend, defaults.maxPerBackend()),
                    identityHosts);
        }
    }

    String leaseName() {
        return shard.isEmpty() ? "sluice" : "sluice-" + shard;
    }

    String ownNamespace(KubernetesClient client) {
        return namespace.isEmpty() ? Objects.requireNonNullElse(client.getNamespace(), "default") : namespace;
    }
}
