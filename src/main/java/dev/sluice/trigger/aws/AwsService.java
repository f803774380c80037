package dev.sluice.trigger.aws;

import dev.sluice.net.OutboundException;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.Renewed;
import java.io.IOException;
import java.net.URI;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkClient;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;

/**
 * One user's access to an AWS service. Credentials travel with each request, so all identities share one SDK client
 * for each region and endpoint.
 */
public final class AwsService<C extends SdkClient> implements AutoCloseable {
    /** A region becomes part of a host name. */
    private static final Pattern REGION = Pattern.compile("[A-Za-z0-9][A-Za-z0-9-]{0,40}");

    /** AWS answers some refusals with status 400. */
    private static final Pattern REFUSAL = Pattern.compile(
            "AccessDenied.*|UnrecognizedClient.*|Invalid(Signature|ClientTokenId|IdentityToken|Security).*|ExpiredToken.*");

    private record Key(
            Class<?> type, String region, @Nullable URI endpoint, boolean guarded) {}

    private final String name;
    private final Lease<C> client;
    private final Lease<Renewed<AwsCredentials>> credentials;

    /**
     * @param name the service's name in messages
     * @param builder such as {@code SqsClient.builder()}
     */
    public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> AwsService(
            String name, B builder, String region, @Nullable URI endpoint, AwsIdentity identity, TriggerContext context)
            throws Exception {
        if (!isRegion(region)) {
            throw ReadException.invalid("the AWS region must be a name such as eu-west-1");
        }
        var transport = new OutboundSdkClient(context.outbound(), !(identity instanceof AwsIdentity.Keys));
        this.name = name;
        this.client = context.clients()
                .lease(
                        new Key(builder.getClass(), region, endpoint, transport.guarded()),
                        () -> build(builder, region, endpoint, transport));
        try {
            this.credentials = AwsCredentialSource.lease(identity, region, context);
        } catch (Exception e) {
            client.close();
            throw e;
        }
    }

    /** Makes one call, which must pass the given configuration to its request's {@code overrideConfiguration}. */
    public <T> T call(BiFunction<C, AwsRequestOverrideConfiguration, T> call) throws IOException {
        AwsRequestOverrideConfiguration signed = as(credentials.get().get());
        return explained(name, () -> call.apply(client.get(), signed));
    }

    @Override
    public void close() {
        client.close();
        credentials.close();
    }

    static boolean isRegion(String text) {
        return REGION.matcher(text).matches();
    }

    /** A client with no credentials, so that the SDK's default chain never runs, and no retries: the next read is one. */
    static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C build(
            B builder, String region, @Nullable URI endpoint, OutboundSdkClient transport) {
        if (endpoint != null) {
            builder.endpointOverride(endpoint);
        }
        return builder.httpClient(transport)
                .region(Region.of(region))
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
                .build();
    }

    static AwsRequestOverrideConfiguration as(AwsCredentials credentials) {
        return AwsRequestOverrideConfiguration.builder()
                .credentialsProvider(StaticCredentialsProvider.create(credentials))
                .build();
    }

    /** The SDK's messages quote the answer, so only its status and error code are passed on. */
    static <T> T explained(String service, Supplier<T> call) throws IOException {
        try {
            return call.get();
        } catch (AwsServiceException e) {
            String code = CloudRequests.errorCode(
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode());
            String message = service + " answered HTTP " + e.statusCode() + (code.isEmpty() ? "" : ": " + code);
            if (e.isThrottlingException()) {
                throw ReadException.throttled(message);
            }
            boolean refused = e.statusCode() == 401
                    || e.statusCode() == 403
                    || REFUSAL.matcher(code).matches();
            throw refused ? ReadException.credential(message) : ReadException.source(message);
        } catch (SdkException e) {
            if (e.getCause() instanceof OutboundException failure) {
                throw failure;
            }
            throw ReadException.source("the answer is not one that " + service + " gives");
        }
    }
}
