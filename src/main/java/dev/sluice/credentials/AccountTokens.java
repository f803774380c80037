package dev.sluice.credentials;

import dev.sluice.resource.AuthenticationSpec.BoundServiceAccountToken;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;

/** Which service-account tokens Sluice makes for a manifest. A manifest never chooses the audience. */
record AccountTokens(CredentialSettings settings, String ownNamespace) {

    /** What {@link dev.sluice.trigger.ClusterAccess#serviceAccountToken} asks for. */
    private static final Duration LIFETIME = Duration.ofHours(1);

    private static final Pattern NAME = Pattern.compile("[a-z0-9][-.a-z0-9]{0,252}");

    boolean isOwn(String namespace, String account) {
        return namespace.equals(ownNamespace) && account.equals(settings.serviceAccount());
    }

    /** A token for a trigger, which sends it wherever its manifest says. */
    Store bound(BoundServiceAccountToken wanted, String namespace, TriggerContext context) {
        String account = checked(wanted.serviceAccountName());
        if (isOwn(namespace, account)) {
            throw ReadException.invalid("a token of Sluice's own service account is never given to a trigger");
        }
        String audience = settings.audience(namespace, account)
                .orElseThrow(() -> ReadException.invalid("the administrator has approved no audience for " + namespace
                        + "/" + account + " in sluice.credentials.token-audiences"));
        return () -> {
            Instant now = context.clock().instant();
            var token = new Credentials.Value(
                    context.cluster().serviceAccountToken(namespace, account, audience),
                    "token of ServiceAccount " + account + " for " + audience);
            return Held.credential(Map.of(wanted.parameter(), token), now, now.plus(LIFETIME));
        };
    }

    String forVault(String namespace, String account, TriggerContext context) {
        return context.cluster().serviceAccountToken(namespace, checked(account), settings.vaultAudience());
    }

    private static String checked(String account) {
        if (!NAME.matcher(account).matches()) {
            throw ReadException.invalid("serviceAccountName must be the name of a service account");
        }
        return account;
    }
}
