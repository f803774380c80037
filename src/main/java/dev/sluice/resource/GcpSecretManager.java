package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Part
public record GcpSecretManager(
        @Required @Size(min = 1) @JsonPropertyDescription("The values to fetch.")
        List<Secret> secrets,

        @JsonPropertyDescription("A service account to log in as.") @Nullable
        Credentials credentials,

        @JsonPropertyDescription("An identity to log in with, in place of credentials.") @Nullable
        PodIdentity podIdentity) {

    @Part
    public record Secret(
            @Required @JsonPropertyDescription("The trigger parameter to set.")
            String parameter,

            @Required @JsonPropertyDescription("The secret's ID.")
            String id,

            @JsonPropertyDescription("Default latest.") @Nullable
            String version) {}

    @Part
    public record Credentials(
            @Required @JsonPropertyDescription("The service account's JSON key.")
            SecretValue clientSecret) {}
}
