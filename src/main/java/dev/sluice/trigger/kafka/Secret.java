package dev.sluice.trigger.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.net.Tls;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.aws.AwsLogin;
import dev.sluice.trigger.http.OAuthTokens;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.Callable;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/**
 * What a trigger logs in with.
 *
 * @param current gives the password, or a token that is good now
 */
record Secret(Callable<String> current, AutoCloseable held) implements AutoCloseable {
    private static final Duration MSK_TOKEN_LIFE = Duration.ofMinutes(15);

    static Secret of(KafkaAccess access, TriggerContext context) throws Exception {
        if (access.usesMskIam()) {
            String region = requireNonNull(access.awsRegion());
            var login = new AwsLogin(access.aws(), region, context);
            return new Secret(() -> mskToken(login.current(), region, context), login);
        }
        if (access.sasl() != KafkaAccess.Sasl.OAUTHBEARER) {
            return new Secret(() -> Objects.toString(access.password(), ""), () -> {});
        }
        var client = new OAuthTokens.Client(
                requireNonNull(access.oauthTokenEndpointUri()),
                requireNonNull(access.username()),
                access.password(),
                access.scopes(),
                null,
                new Tls(access.certificates().ca(), null, null, null, false));
        var tokens = OAuthTokens.shared(client, context);
        return new Secret(() -> tokens.get().token().value(), tokens);
    }

    /** MSK takes a presigned URL for a token. Nothing is ever sent to that URL. */
    private static String mskToken(AwsLogin.Current login, String region, TriggerContext context) {
        SdkHttpRequest connect = SdkHttpRequest.builder()
                .method(SdkHttpMethod.GET)
                .protocol("https")
                .host("kafka." + region + ".amazonaws.com")
                .encodedPath("/")
                .putRawQueryParameter("Action", "kafka-cluster:Connect")
                .build();
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(login.credentials())
                        .request(connect)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "kafka-cluster")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                        .putProperty(AwsV4HttpSigner.SIGNING_CLOCK, context.clock())
                        .putProperty(AwsV4HttpSigner.AUTH_LOCATION, AwsV4HttpSigner.AuthLocation.QUERY_STRING)
                        .putProperty(AwsV4HttpSigner.EXPIRATION_DURATION, MSK_TOKEN_LIFE))
                .request();
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((signed.getUri() + "&User-Agent=sluice").getBytes(UTF_8));
    }

    @Override
    public void close() throws Exception {
        held.close();
    }
}
