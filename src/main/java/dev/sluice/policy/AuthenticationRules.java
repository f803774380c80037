package dev.sluice.policy;

import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.resource.AwsSecretManager;
import dev.sluice.resource.AzureKeyVault;
import dev.sluice.resource.HashiCorpVault;
import dev.sluice.resource.PodIdentity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the spec of either authentication kind. */
final class AuthenticationRules {

    private static final Pattern TOKEN_URL = Pattern.compile(AuthenticationSpec.OAuth2.TOKEN_URL);

    private final Findings findings = new Findings();

    private AuthenticationRules() {}

    static List<Finding> check(AuthenticationSpec spec, boolean clusterWide) {
        var rules = new AuthenticationRules();
        rules.identity("spec.podIdentity", spec.podIdentity());
        AzureKeyVault azure = spec.azureKeyVault();
        if (azure != null) {
            rules.identity("spec.azureKeyVault.podIdentity", azure.podIdentity());
        }
        AwsSecretManager store = spec.awsSecretManager();
        if (store != null) {
            rules.identity("spec.awsSecretManager.podIdentity", store.podIdentity());
        }
        HashiCorpVault vault = spec.hashiCorpVault();
        if (vault != null) {
            rules.vault(vault);
        }
        AuthenticationSpec.OAuth2 oauth2 = spec.oauth2();
        if (oauth2 != null) {
            rules.oauth2(oauth2);
        }
        if (Findings.isSet(spec.filePath()) && !clusterWide) {
            rules.findings.add(
                    Code.UNSUPPORTED,
                    "spec.filePath",
                    "only a ClusterTriggerAuthentication may name a file",
                    "Put the values in a Secret, and use secretTargetRef");
        }
        rules.overridden(spec);
        return rules.findings.list();
    }

    private void identity(String field, @Nullable PodIdentity identity) {
        if (identity == null) {
            return;
        }
        if (identity.provider().equals("azure-workload")) {
            notEmpty(field + ".identityId", identity.identityId());
            notEmpty(field + ".identityTenantId", identity.identityTenantId());
            if (Findings.isSet(identity.identityAuthorityHost()) && identity.identityTenantId() == null) {
                findings.add(
                        Code.CONFLICTING_FIELDS,
                        field + ".identityAuthorityHost",
                        "this needs identityTenantId",
                        "Add the tenant, or remove the host");
            }
        } else if (identity.provider().equals("aws")) {
            if (Findings.isSet(identity.roleArn()) && "workload".equals(identity.identityOwner())) {
                findings.add(
                        Code.CONFLICTING_FIELDS,
                        field + ".roleArn",
                        "with identityOwner workload, the role is that of the workload's service account",
                        "Remove roleArn or identityOwner");
            }
            if (Findings.isSet(identity.externalID()) && !Findings.isSet(identity.roleArn())) {
                findings.add(
                        Code.CONFLICTING_FIELDS,
                        field + ".externalID",
                        "this needs roleArn",
                        "Add the role, or remove the ID");
            }
        }
    }

    private void notEmpty(String field, @Nullable String value) {
        if ("".equals(value)) {
            findings.add(Code.INVALID_VALUE, field, "the value is empty", "Fill it in, or leave the field out");
        }
    }

    private void vault(HashiCorpVault vault) {
        HashiCorpVault.Credential credential = vault.credential();
        if (credential != null && Findings.isSet(credential.token())) {
            findings.add(
                    Code.INLINE_SECRET,
                    "spec.hashiCorpVault.credential.token",
                    "anyone who may read this resource can see the token",
                    "Use authentication kubernetes, with credential.serviceAccountName");
        }
    }

    private void oauth2(AuthenticationSpec.OAuth2 oauth2) {
        if (oauth2.clientId().isEmpty()) {
            findings.add(Code.INVALID_VALUE, "spec.oauth2.clientId", "the value is empty", "Give the client's ID");
        }
        if (!TOKEN_URL.matcher(oauth2.tokenUrl()).find()) {
            findings.add(
                    Code.INVALID_VALUE, "spec.oauth2.tokenUrl", "this must be an http or https URL with a host", null);
        }
    }

    /** A later source replaces an earlier one, in this order. */
    private void overridden(AuthenticationSpec spec) {
        Map<String, String> sources = new HashMap<>();
        supplies("spec.env", spec.env(), AuthenticationSpec.Env::parameter, sources);
        supplies("spec.configMapTargetRef", spec.configMapTargetRef(), AuthenticationSpec.KeyRef::parameter, sources);
        supplies("spec.secretTargetRef", spec.secretTargetRef(), AuthenticationSpec.KeyRef::parameter, sources);
    }

    private <T> void supplies(
            String list, List<T> entries, Function<T, String> parameter, Map<String, String> sources) {
        for (int i = 0; i < entries.size(); i++) {
            String field = list + "[" + i + "]";
            String earlier = sources.put(parameter.apply(entries.get(i)), field);
            if (earlier != null) {
                findings.add(
                        Code.NO_EFFECT, earlier, field + " sets the same parameter, and wins", "Remove one of the two");
            }
        }
    }
}
