package dev.sluice.credentials;

import dev.sluice.cluster.Authentications;
import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.resource.AwsSecretManager;
import dev.sluice.resource.AzureKeyVault;
import dev.sluice.resource.GcpSecretManager;
import dev.sluice.resource.HashiCorpVault;
import dev.sluice.resource.SecretValue;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.aws.AwsIdentity;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The stores of one authentication object, as one resource sees them. Each method works out from memory whom to log in
 * as, and takes the values from the cache.
 *
 * @param home the namespace of the object's Secrets and service accounts
 */
record ExternalSources(
        StoreCache cache,
        KeyedData data,
        AccountTokens accounts,
        Authentications.Name name,
        AuthenticationSpec spec,
        String home,
        CredentialResolver.Subject subject,
        TriggerContext context) {

    Map<String, Credentials.Value> file(String path) {
        if (!name.namespace().isEmpty()) {
            throw ReadException.invalid("filePath is only for a ClusterTriggerAuthentication");
        }
        return kept(
                "filePath", "", null, () -> new FileStore(accounts.settings().fileDirectory(), path, context.clock()));
    }

    Map<String, Credentials.Value> vault(HashiCorpVault vault) {
        return kept(
                "hashiCorpVault",
                "",
                null,
                () -> new VaultStore(
                        vault.secrets(), new VaultSession(vault, home, accounts, context), context.clock()));
    }

    Map<String, Credentials.Value> azure(AzureKeyVault vault) {
        String field = "azureKeyVault";
        PodIdentity identity = identity(field, vault.podIdentity(), "azure-workload");
        String secret = identity != null
                ? null
                : secret(credentials(field, vault.credentials()).clientSecret());
        return kept(field, "", secret, () -> new AzureStore(vault, identity, secret, context));
    }

    Map<String, Credentials.Value> gcp(GcpSecretManager manager) {
        String field = "gcpSecretManager";
        String key = identity(field, manager.podIdentity(), "gcp") != null
                ? null
                : secret(credentials(field, manager.credentials()).clientSecret());
        return kept(field, "", key, () -> new GcpStore(manager, key, context));
    }

    Map<String, Credentials.Value> aws(AwsSecretManager manager) {
        String field = "awsSecretManager";
        PodIdentity pod = identity(field, manager.podIdentity(), "aws");
        AwsIdentity identity = pod == null
                ? keys(credentials(field, manager.credentials()))
                : Objects.requireNonNull(AwsIdentity.of(pod, context));
        // What one workload's role may read is never handed to another workload.
        String workload =
                pod != null && pod.workloadOwned() ? subject.id().namespace() + "/" + pod.serviceAccount() : "";
        return kept(field, workload, identity, () -> new AwsStore(manager, identity, context));
    }

    Map<String, Credentials.Value> token(AuthenticationSpec.BoundServiceAccountToken wanted) {
        return kept(
                "boundServiceAccountToken",
                wanted.serviceAccountName() + "/" + wanted.parameter(),
                null,
                () -> accounts.bound(wanted, home, context));
    }

    private Map<String, Credentials.Value> kept(
            String field, String variant, @Nullable Object login, Callable<Store> open) {
        return Fields.within(
                field, () -> cache.get(new StoreCache.Slot(name, field, variant), spec, login, context, open));
    }

    private @Nullable PodIdentity identity(
            String field, dev.sluice.resource.@Nullable PodIdentity given, String provider) {
        if (given != null
                && !given.provider().equals("none")
                && !given.provider().equals(provider)) {
            throw ReadException.invalid(field + ".podIdentity.provider must be " + provider + " or none");
        }
        return CredentialResolver.identity(subject, given);
    }

    private static <T> T credentials(String field, @Nullable T credentials) {
        if (credentials == null) {
            throw ReadException.invalid(field + " needs credentials or a podIdentity of its own");
        }
        return credentials;
    }

    private AwsIdentity keys(AwsSecretManager.Credentials keys) {
        SecretValue session = keys.accessToken();
        return new AwsIdentity.Keys(
                secret(keys.accessKey()), secret(keys.accessSecretKey()), session == null ? null : secret(session));
    }

    private String secret(SecretValue reference) {
        return data.require(home, reference).text().strip();
    }
}
