package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Part
public record AzureKeyVault(
        @Required @JsonPropertyDescription("The vault's URL.")
        String vaultUri,

        @Required @Size(min = 1) @JsonPropertyDescription("The values to fetch.")
        List<Secret> secrets,

        @JsonPropertyDescription("A service principal to log in as.") @Nullable
        Credentials credentials,

        @JsonPropertyDescription("An identity to log in with, in place of credentials.") @Nullable
        PodIdentity podIdentity,

        @JsonPropertyDescription("The Azure cloud, if it is not the public one.") @Nullable
        Cloud cloud) {

    @Part
    public record Secret(
            @Required @JsonPropertyDescription("The trigger parameter to set.")
            String parameter,

            @Required @JsonPropertyDescription("The secret's name.")
            String name,

            @JsonPropertyDescription("Default the latest.") @Nullable
            String version) {}

    @Part
    public record Credentials(
            @Required @JsonPropertyDescription("The principal's client ID.")
            String clientId,

            @Required @JsonPropertyDescription("Its tenant.")
            String tenantId,

            @Required @JsonPropertyDescription("Its secret.")
            SecretValue clientSecret) {}

    @Part
    public record Cloud(
            @Required @JsonPropertyDescription("The cloud's name, or Private.")
            String type,

            @JsonPropertyDescription("For Private: the resource that tokens are asked for.") @Nullable
            String keyVaultResourceURL,

            @JsonPropertyDescription("For Private: the authority that issues them.") @Nullable
            String activeDirectoryEndpoint) {}
}
