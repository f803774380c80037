package dev.sluice.trigger.aws;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.Reading;
import dev.sluice.net.Json;
import dev.sluice.net.Outbound;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.cloud.Renewed;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.Credentials;
import tools.jackson.databind.JsonNode;

/** Turns an identity into credentials, from Sluice's environment and STS. */
final class AwsCredentialSource {
    private static final String SESSION_NAME = "sluice";
    private static final String TOKEN_FILE = "AWS_WEB_IDENTITY_TOKEN_FILE";

    private record Key(AwsIdentity identity, String region) {}

    private final Outbound outbound;
    private final Map<String, String> environment;
    private final Clock clock;
    private final String region;

    private AwsCredentialSource(TriggerContext context, String region) {
        this.outbound = context.outbound();
        this.environment = context.environment();
        this.clock = context.clock();
        this.region = region;
    }

    static Lease<Renewed<AwsCredentials>> lease(AwsIdentity identity, String region, TriggerContext context)
            throws Exception {
        var source = new AwsCredentialSource(context, region);
        return context.clients()
                .lease(new Key(identity, region), () -> new Renewed<>(source.clock, () -> source.fetch(identity)));
    }

    private Held<AwsCredentials> fetch(AwsIdentity identity) throws IOException {
        return switch (identity) {
            case AwsIdentity.Keys keys -> fixed(keys.accessKeyId(), keys.secretAccessKey(), keys.sessionToken());
            case AwsIdentity.Own _ -> own();
            case AwsIdentity.Role role -> assume(role);
        };
    }

    /** In the order of the AWS SDKs' default chain. */
    private Held<AwsCredentials> own() throws IOException {
        String keyId = variable("AWS_ACCESS_KEY_ID");
        String secret = variable("AWS_SECRET_ACCESS_KEY");
        if (keyId != null && secret != null) {
            return fixed(keyId, secret, variable("AWS_SESSION_TOKEN"));
        }
        String role = variable("AWS_ROLE_ARN");
        String tokenFile = variable(TOKEN_FILE);
        if (role != null && tokenFile != null) {
            return webIdentity(role, tokenFile);
        }
        String agent = variable("AWS_CONTAINER_CREDENTIALS_FULL_URI");
        if (agent != null) {
            String file = variable("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE");
            return fromNode(agent, file == null ? Map.of() : Map.of("Authorization", OwnIdentity.file(file)));
        }
        return instanceRole();
    }

    private Held<AwsCredentials> instanceRole() throws IOException {
        String stated = variable("AWS_EC2_METADATA_SERVICE_ENDPOINT");
        if ("true".equalsIgnoreCase(variable("AWS_EC2_METADATA_DISABLED"))
                || (stated == null && !OwnIdentity.inPod(environment))) {
            throw ReadException.credential("Sluice has no AWS identity of its own: give its service account a role");
        }
        String root = requireNonNullElse(stated, "http://169.254.169.254").replaceFirst("/$", "") + "/latest";
        Map<String, String> session = Map.of(
                "X-aws-ec2-metadata-token",
                OwnIdentity.askNode(
                        outbound, "PUT", root + "/api/token", Map.of("X-aws-ec2-metadata-token-ttl-seconds", "60")));
        String roles = root + "/meta-data/iam/security-credentials/";
        return fromNode(
                roles + OwnIdentity.askNode(outbound, "GET", roles, session).strip(), session);
    }

    private Held<AwsCredentials> fromNode(String url, Map<String, String> headers) throws IOException {
        JsonNode answer = Json.MAPPER.readTree(OwnIdentity.askNode(outbound, "GET", url, headers));
        return temporary(Credentials.builder()
                .accessKeyId(answer.required("AccessKeyId").asString())
                .secretAccessKey(answer.required("SecretAccessKey").asString())
                .sessionToken(answer.required("Token").asString())
                .expiration(Instant.parse(answer.required("Expiration").asString()))
                .build());
    }

    private Held<AwsCredentials> assume(AwsIdentity.Role role) throws IOException {
        String tokenFile = variable(TOKEN_FILE);
        if (role.webIdentityFirst() && tokenFile != null) {
            try {
                return webIdentity(role.arn(), tokenFile);
            } catch (ReadException e) {
                // A role that does not trust Sluice's service account may still trust Sluice's role.
                if (e.kind() != Reading.Failure.Kind.CREDENTIAL) {
                    throw e;
                }
            }
        }
        var asSluice = AwsService.as(own().value());
        return sts(
                "STS, asked to assume " + role.arn() + ",",
                client -> client.assumeRole(request -> request.roleArn(role.arn())
                                .roleSessionName(SESSION_NAME)
                                .externalId(role.externalId())
                                .overrideConfiguration(asSluice))
                        .credentials());
    }

    private Held<AwsCredentials> webIdentity(String arn, String tokenFile) throws IOException {
        String token = OwnIdentity.file(tokenFile);
        return sts(
                "STS, offered Sluice's token for " + arn + ",",
                client -> client.assumeRoleWithWebIdentity(request -> request.roleArn(arn)
                                .roleSessionName(SESSION_NAME)
                                .webIdentityToken(token))
                        .credentials());
    }

    /** A trigger's awsEndpoint never applies to STS. A client is needed about once an hour, so none is kept. */
    private Held<AwsCredentials> sts(String name, Function<StsClient, Credentials> call) throws IOException {
        String stated = variable("AWS_ENDPOINT_URL_STS");
        URI endpoint = stated == null ? null : Urls.parse(stated);
        var transport = new OutboundSdkClient(outbound, endpoint == null);
        try (StsClient client = AwsService.build(StsClient.builder(), region, endpoint, transport)) {
            return temporary(AwsService.explained(name, () -> call.apply(client)));
        }
    }

    private Held<AwsCredentials> temporary(Credentials issued) {
        return Held.credential(
                AwsSessionCredentials.create(issued.accessKeyId(), issued.secretAccessKey(), issued.sessionToken()),
                clock.instant(),
                issued.expiration());
    }

    private static Held<AwsCredentials> fixed(String keyId, String secret, @Nullable String sessionToken) {
        return Held.until(
                sessionToken == null
                        ? AwsBasicCredentials.create(keyId, secret)
                        : AwsSessionCredentials.create(keyId, secret, sessionToken),
                Instant.MAX);
    }

    private @Nullable String variable(String name) {
        return OwnIdentity.variable(environment, name);
    }
}
