package dev.sluice.credentials;

import dev.sluice.net.Request;
import dev.sluice.resource.AzureKeyVault;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.azure.AzureCloud;
import dev.sluice.trigger.azure.AzureTokens;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Azure Key Vault. */
final class AzureStore implements Store {

    private static final Pattern VAULT_HOSTS = Pattern.compile(".+\\.vault\\.(azure\\.(net|cn)|usgovcloudapi\\.net)");

    private final List<AzureKeyVault.Secret> secrets;
    private final TriggerContext context;
    private final Request vault;
    private final AccessToken token;

    /** Logs in with the identity if there is one, else with the client secret. */
    AzureStore(
            AzureKeyVault spec, @Nullable PodIdentity identity, @Nullable String clientSecret, TriggerContext context)
            throws Exception {
        secrets = spec.secrets();
        this.context = context;
        URI address = Fields.url("vaultUri", spec.vaultUri());
        vault = Request.get(address);
        var stated = Objects.requireNonNullElse(
                spec.cloud(), new AzureKeyVault.Cloud(AzureCloud.PUBLIC.toString(), null, null));
        AzureCloud cloud = Arrays.stream(AzureCloud.values())
                .filter(known -> known.toString().equalsIgnoreCase(stated.type()))
                .findFirst()
                .orElseThrow(() ->
                        ReadException.invalid("cloud.type must be one of " + Arrays.toString(AzureCloud.values())));
        String resource = switch (cloud) {
            case PUBLIC, PUBLIC_SHORT -> "https://vault.azure.net";
            case US_GOVERNMENT, US_GOVERNMENT_SHORT -> "https://vault.usgovcloudapi.net";
            case CHINA -> "https://vault.azure.cn";
            case GERMAN -> "https://vault.microsoftazure.de";
            case PRIVATE -> Fields.required("cloud.keyVaultResourceURL", stated.keyVaultResourceURL());
        };
        if (identity != null) {
            OwnIdentity.permit(context.outbound(), address, VAULT_HOSTS);
            token = AzureTokens.workload(identity, cloud, resource, context);
        } else {
            AzureKeyVault.Credentials principal = Objects.requireNonNull(spec.credentials());
            token = AzureTokens.clientSecret(
                    cloud == AzureCloud.PRIVATE
                            ? Fields.url("cloud.activeDirectoryEndpoint", stated.activeDirectoryEndpoint())
                            : cloud.authority(),
                    principal.tenantId(),
                    principal.clientId(),
                    Objects.requireNonNull(clientSecret),
                    resource,
                    context);
        }
    }

    @Override
    public Held<Map<String, Credentials.Value>> fetch() throws IOException {
        Map<String, Credentials.Value> values = new HashMap<>();
        for (AzureKeyVault.Secret secret : secrets) {
            String version = Fields.given(secret.version());
            Request request = vault.path("/secrets" + Fields.segment("name", secret.name())
                            + (version == null ? "" : Fields.segment("version", version)))
                    .query("api-version", "7.4")
                    .bearer(token.get());
            String origin = "Key Vault secret " + secret.name();
            values.put(
                    secret.parameter(),
                    new Credentials.Value(Fields.text(Store.read(request, origin, context), "value", origin), origin));
        }
        return Store.rotating(Map.copyOf(values), context.clock().instant());
    }

    @Override
    public void close() {
        token.close();
    }
}
