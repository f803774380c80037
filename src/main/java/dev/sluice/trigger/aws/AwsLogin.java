package dev.sluice.trigger.aws;

import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.Renewed;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/** A trigger's current AWS credentials, for signing without one of the SDK's clients. */
public final class AwsLogin implements AutoCloseable {

    /** Credentials, and whether they are Sluice's own, which may go only where {@link OwnIdentity#permit} allows */
    public record Current(AwsCredentials credentials, boolean own) {}

    private record Share(Lease<Renewed<AwsCredentials>> lease, boolean own) implements AutoCloseable {
        @Override
        public void close() {
            lease.close();
        }
    }

    private final AwsSession<Share> session;

    /** The authentication and the region must have passed {@link AwsAuthentication#check}. */
    public AwsLogin(AwsAuthentication authentication, String region, TriggerContext context) throws Exception {
        session = new AwsSession<>(
                authentication,
                context,
                identity -> new Share(
                        AwsCredentialSource.lease(identity, region, context), !(identity instanceof AwsIdentity.Keys)));
    }

    public synchronized Current current() throws Exception {
        Share share = session.get();
        return new Current(share.lease().get().get(), share.own());
    }

    @Override
    public synchronized void close() throws Exception {
        session.close();
    }
}
