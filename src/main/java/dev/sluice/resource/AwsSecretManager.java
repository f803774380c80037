package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Part
public record AwsSecretManager(
        @Required @Size(min = 1) @JsonPropertyDescription("The values to fetch.")
        List<Secret> secrets,

        @JsonPropertyDescription("An access key to log in with.") @Nullable
        Credentials credentials,

        @JsonPropertyDescription("An identity to log in with, in place of credentials.") @Nullable
        PodIdentity podIdentity,

        @JsonPropertyDescription("The region that holds the secrets.") @Nullable
        String region) {

    @Part
    public record Secret(
            @Required @JsonPropertyDescription("The trigger parameter to set.")
            String parameter,

            @Required @JsonPropertyDescription("The secret's name or ARN.")
            String name,

            @JsonPropertyDescription("The version, by ID.") @Nullable
            String versionId,

            @JsonPropertyDescription("The version, by staging label.") @Nullable
            String versionStage,

            @JsonPropertyDescription("The key to take, when the secret is a JSON object.") @Nullable
            String secretKey) {}

    @Part
    public record Credentials(
            @Required @JsonPropertyDescription("The access key's ID.")
            SecretValue accessKey,

            @Required @JsonPropertyDescription("The secret access key.")
            SecretValue accessSecretKey,

            @JsonPropertyDescription("The session token, for a temporary key.") @Nullable
            SecretValue accessToken) {}
}
