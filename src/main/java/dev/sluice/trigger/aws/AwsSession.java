package dev.sluice.trigger.aws;

import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.Renewed;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something opened as a trigger's AWS identity, and opened anew when the workload's service account names another role. */
final class AwsSession<T extends AutoCloseable> implements AutoCloseable {
    private static final Duration RECHECK = Duration.ofSeconds(45);

    /** Opens it as one identity. */
    interface Opener<T> {
        T open(AwsIdentity identity) throws Exception;
    }

    private final Opener<T> opener;
    private final @Nullable Renewed<AwsIdentity> latest;
    private AwsIdentity identity;
    private T opened;

    AwsSession(AwsAuthentication authentication, TriggerContext context, Opener<T> opener) throws Exception {
        Clock clock = context.clock();
        this.opener = opener;
        this.latest = authentication.followsServiceAccount()
                ? new Renewed<>(
                        clock,
                        () -> Renewed.Held.until(
                                authentication.resolve(context), clock.instant().plus(RECHECK)))
                : null;
        this.identity = latest == null ? authentication.resolve(context) : latest.get();
        this.opened = opener.open(identity);
    }

    T get() throws Exception {
        AwsIdentity wanted = latest == null ? identity : latest.get();
        if (!wanted.equals(identity)) {
            T former = opened;
            opened = opener.open(wanted);
            identity = wanted;
            former.close();
        }
        return opened;
    }

    @Override
    public void close() throws Exception {
        opened.close();
    }
}
