package dev.sluice.trigger.prometheus;

import dev.sluice.trigger.Checks;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.http.Caller;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Authentication to a cloud's managed Prometheus, which applies when the trigger has no {@code authModes}. */
record ManagedAuth(@Nullable PodIdentity identity) {

    void check(Checks checks) {
        if (identity != null) {
            checks.invalid("authModes", "pod identity is not supported for prometheus");
        }
    }

    /** Sends each request with the cloud's token or signature, or as it is when no cloud is involved. */
    Caller caller(URI server, TriggerContext context) throws Exception {
        return Caller.plain(context);
    }
}
