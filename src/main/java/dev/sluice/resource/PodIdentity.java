package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

@Part
@ValidationRule(
        value =
                "self.provider != 'azure-workload' || ((!has(self.identityId) || self.identityId != '') && (!has(self.identityTenantId) || self.identityTenantId != ''))",
        message = "identityId and identityTenantId cannot be empty: leave them out to use the defaults")
@ValidationRule(
        value =
                "self.provider != 'azure-workload' || !has(self.identityAuthorityHost) || self.identityAuthorityHost == '' || has(self.identityTenantId)",
        message = "identityAuthorityHost needs identityTenantId")
@ValidationRule(
        value =
                "self.provider != 'aws' || !has(self.roleArn) || self.roleArn == '' || !has(self.identityOwner) || self.identityOwner != 'workload'",
        message = "roleArn cannot be set when identityOwner is workload")
@ValidationRule(
        value =
                "self.provider != 'aws' || !has(self.externalID) || self.externalID == '' || (has(self.roleArn) && self.roleArn != '')",
        message = "externalID needs roleArn")
public record PodIdentity(
        @Required
        @OneOf({"none", "aws", "aws-eks", "azure-workload", "gcp"})
        @JsonPropertyDescription("The cloud whose identity is used.")
        String provider,

        @JsonPropertyDescription("Azure: the client ID to act as, in place of Sluice's own.") @Nullable
        String identityId,

        @JsonPropertyDescription("Azure: the tenant of that client.") @Nullable
        String identityTenantId,

        @JsonPropertyDescription("Azure: the authority that issues its tokens.") @Nullable
        String identityAuthorityHost,

        @JsonPropertyDescription("AWS: the role to assume.") @Nullable
        String roleArn,

        @JsonPropertyDescription("AWS: the external ID that the role demands.") @Nullable
        String externalID,

        @OneOf({"keda", "workload"})
        @JsonPropertyDescription(
                "AWS: use the autoscaler's own role (keda, the default) or that of the workload's service account.")
        @Nullable
        String identityOwner) {}
