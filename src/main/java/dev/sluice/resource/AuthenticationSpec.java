package dev.sluice.resource;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The spec of both authentication kinds. A list that the manifest leaves out is empty. */
@Part
public record AuthenticationSpec(
        @JsonPropertyDescription("Use a cloud identity in place of stored credentials.") @Nullable
        PodIdentity podIdentity,

        @JsonPropertyDescription("Parameters from the workload's environment.")
        List<Env> env,

        @JsonPropertyDescription("Parameters from ConfigMaps.")
        List<KeyRef> configMapTargetRef,

        @JsonPropertyDescription("Parameters from Secrets.") List<KeyRef> secretTargetRef,

        @JsonPropertyDescription("Parameters from HashiCorp Vault.") @Nullable
        HashiCorpVault hashiCorpVault,

        @JsonPropertyDescription("Parameters from Azure Key Vault.") @Nullable
        AzureKeyVault azureKeyVault,

        @JsonPropertyDescription("Parameters from Google Cloud Secret Manager.") @Nullable
        GcpSecretManager gcpSecretManager,

        @JsonPropertyDescription("Parameters from AWS Secrets Manager.") @Nullable
        AwsSecretManager awsSecretManager,

        @JsonPropertyDescription("Parameters that hold a short-lived token of a service account.")
        List<BoundServiceAccountToken> boundServiceAccountToken,

        @JsonPropertyDescription("An OAuth2 client whose tokens the trigger presents.") @Nullable
        OAuth2 oauth2,

        @JsonPropertyDescription("KEDA's file of parameters on the operator's disk, for the cluster kind only.")
        @Nullable
        String filePath) {

    public AuthenticationSpec {
        env = requireNonNullElse(env, List.of());
        configMapTargetRef = requireNonNullElse(configMapTargetRef, List.of());
        secretTargetRef = requireNonNullElse(secretTargetRef, List.of());
        boundServiceAccountToken = requireNonNullElse(boundServiceAccountToken, List.of());
    }

    @Part
    public record Env(
            @Required @JsonPropertyDescription("The trigger parameter to set.")
            String parameter,

            @Required @JsonPropertyDescription("The environment variable.")
            String name,

            @JsonPropertyDescription("The container that has it. Default the first.") @Nullable
            String containerName) {}

    @Part
    public record KeyRef(
            @Required @JsonPropertyDescription("The trigger parameter to set.")
            String parameter,

            @Required @JsonPropertyDescription("The name of the Secret or ConfigMap.")
            String name,

            @Required @JsonPropertyDescription("The key in it.")
            String key) {}

    @Part
    public record BoundServiceAccountToken(
            @Required @JsonPropertyDescription("The trigger parameter to set.")
            String parameter,

            @Required @JsonPropertyDescription("The service account that the token stands for.")
            String serviceAccountName) {}

    @Part
    public record OAuth2(
            @Required
            @Default("clientCredentials")
            @OneOf("clientCredentials")
            @JsonPropertyDescription("The grant type.")
            @Nullable
            String type,

            @Required @Size(min = 1) @JsonPropertyDescription("The client's ID.")
            String clientId,

            @JsonPropertyDescription("The client's secret.") @Nullable
            SecretValue clientSecret,

            @Required
            @io.fabric8.generator.annotation.Pattern(TOKEN_URL)
            @JsonPropertyDescription("The http or https address that issues tokens.")
            String tokenUrl,

            @JsonPropertyDescription("The scopes to ask for.") @Nullable
            List<String> scopes,

            @JsonPropertyDescription("Further parameters of the token request.") @Nullable
            Map<String, String> tokenUrlParams) {

        public static final String TOKEN_URL = "^(?i)https?://[^/?#]";
    }
}
