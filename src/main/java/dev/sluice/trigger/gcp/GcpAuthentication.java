package dev.sluice.trigger.gcp;

import static java.util.Objects.requireNonNull;

import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.TriggerContext;
import org.jspecify.annotations.Nullable;

/** The credential parameters that every Google Cloud trigger takes. */
public record GcpAuthentication(
        @Param(
                value = "A service account's key, as JSON.",
                name = "GoogleApplicationCredentials",
                from = {Place.AUTH, Place.ENV},
                fromEnv = "credentialsFromEnv",
                secret = true)
        @Nullable
        String key,

        @Nullable PodIdentity podIdentity) {

    /** KEDA's parameter for a key in a file, which is read from the operator's own disk. */
    public static final String KEY_FILE = "credentialsFromEnvFile";

    public static final String KEY_FILE_INSTEAD =
            "a manifest may not name a file on Sluice's disk; pass the key through"
                    + " credentialsFromEnv or a TriggerAuthentication";

    public boolean isSet() {
        return key != null || isWorkload();
    }

    void check(Checks checks) {
        if (!isWorkload()) {
            checks.require("GoogleApplicationCredentials", "without the pod identity gcp");
        }
    }

    public GcpLogin login(String scope, TriggerContext context) throws Exception {
        return isWorkload() ? GcpLogin.own(scope, context) : GcpLogin.ofKey(requireNonNull(key), scope, context);
    }

    private boolean isWorkload() {
        return podIdentity != null && podIdentity.provider() == PodIdentity.Provider.GCP;
    }

    @Override
    public String toString() {
        return "GcpAuthentication";
    }
}
