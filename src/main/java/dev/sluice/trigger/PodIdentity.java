package dev.sluice.trigger;

import org.jspecify.annotations.Nullable;

/**
 * A TriggerAuthentication's pod identity. Provider {@code none} is no identity at all.
 *
 * @param workloadOwned whether identityOwner is {@code workload}
 * @param serviceAccount the service account of the owner's pods, in the owner's namespace
 */
public record PodIdentity(
        Provider provider,
        @Nullable String identityId,
        @Nullable String identityTenantId,
        @Nullable String identityAuthorityHost,
        @Nullable String roleArn,
        @Nullable String externalId,
        boolean workloadOwned,
        String serviceAccount) {

    /** Sluice's own identity with a provider, with nothing overridden. */
    public static PodIdentity of(Provider provider) {
        return new PodIdentity(provider, null, null, null, null, null, false, "default");
    }

    /** The providers that KEDA knows. */
    public enum Provider {
        AWS,
        AWS_EKS,
        AZURE_WORKLOAD,
        GCP
    }
}
