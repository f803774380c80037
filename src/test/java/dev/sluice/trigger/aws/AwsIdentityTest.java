package dev.sluice.trigger.aws;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.trigger.ClusterAccess;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import dev.sluice.trigger.cloud.MovableClock;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each role's temporary key is named after the role, so a request shows whom Sluice acted as. */
class AwsIdentityTest {
    private static final String TYPE = "aws-sqs-queue";
    private static final String ROLE = "arn:aws:iam::111122223333:role/";

    private final MovableClock time = new MovableClock();
    private final Map<String, String> annotations = new ConcurrentHashMap<>();

    @AutoClose
    private final StandIn sts = StandIn.http(this::sts);

    @AutoClose
    private final StandIn sqs = StandIn.http(
            _ -> Reply.json(
                    "{\"Attributes\":{\"ApproximateNumberOfMessages\":\"4\",\"ApproximateNumberOfMessagesNotVisible\":\"0\"}}"));

    @AutoClose
    private final Harness harness = new Harness()
            .clock(time.clock)
            .trust("127.0.0.1")
            .cluster(serviceAccounts())
            .environment("AWS_ENDPOINT_URL_STS", sts.url());

    private final Map<String, String> metadata = SqsTriggerTest.metadata("orders", sqs.url());

    @Test
    void sessionKeysAreSentWithTheirToken() {
        var keys = Map.of("awsAccessKeyId", "TENANT", "awsSecretAccessKey", "secret", "awsSessionToken", "session");

        assertThat(actsAs(metadata, keys)).isEqualTo("TENANT");
        assertThat(sqs.lastCall().header("X-Amz-Security-Token")).isEqualTo("session");
    }

    @Test
    void thePodIdentityIsSluicesOwnRoleAndBeatsKeys() {
        withOwnRole().identity(PodIdentity.of(PodIdentity.Provider.AWS));

        assertThat(actsAs(metadata, Map.of("awsAccessKeyID", "TENANT", "awsSecretAccessKey", "secret")))
                .isEqualTo("sluice");
    }

    @Test
    void aRoleThatTrustsTheServiceAccountIsAssumedDirectly() {
        withOwnRole().identity(role("federated", null));

        assertThat(actsAs(metadata, Map.of())).isEqualTo("federated");
        assertThat(actions()).containsExactly("AssumeRoleWithWebIdentity");
    }

    @Test
    void anyOtherRoleIsAssumedThroughSluicesOwnWithTheExternalId() {
        withOwnRole().identity(role("partner", "shared-id"));

        assertThat(actsAs(metadata, Map.of())).isEqualTo("partner");
        assertThat(sts.lastCall().form("ExternalId")).isEqualTo("shared-id");
        assertThat(signer(sts.lastCall())).isEqualTo("sluice");
    }

    @Test
    void aRoleThatCannotBeAssumedIsNamed() {
        withOwnRole().identity(role("forbidden", null));

        assertFailure(harness.read(TYPE, metadata), Kind.CREDENTIAL)
                .contains(ROLE + "forbidden", "AccessDenied")
                .doesNotContain("PRIVATE");
        assertThat(sqs.calls()).isEmpty();
    }

    @Test
    void theOlderSettingsStillChooseAnIdentity() {
        withOwnRole();

        assertThat(actsAs(with(metadata, "identityOwner", "operator"), Map.of()))
                .isEqualTo("sluice");
        assertThat(actsAs(metadata, Map.of("awsRoleArn", ROLE + "partner"))).isEqualTo("partner");

        annotations.put("eks.amazonaws.com/role-arn", ROLE + "worker");
        harness.identity(new PodIdentity(PodIdentity.Provider.AWS_EKS, null, null, null, null, null, false, "worker"));
        assertThat(actsAs(metadata, Map.of())).isEqualTo("worker");
    }

    @Test
    void theWorkloadsRoleIsFollowedWhenItsAnnotationChanges() {
        withOwnRole().identity(new PodIdentity(PodIdentity.Provider.AWS, null, null, null, null, null, true, "worker"));
        OpenTrigger trigger = harness.open(TYPE, metadata, Map.of());
        assertFailure(trigger.read(), Kind.CREDENTIAL).contains("worker has no eks.amazonaws.com/role-arn");

        for (String name : List.of("first", "second")) {
            annotations.put("eks.amazonaws.com/role-arn", ROLE + name);
            time.advance(Duration.ofSeconds(60));
            assertValue(trigger.read(), 4);
            assertThat(signer(sqs.lastCall())).isEqualTo(name);
        }
        trigger.close();
        assertThat(harness.clients().size()).isZero();
    }

    @Test
    void triggersShareCredentialsUntilTheyNearTheirEnd() {
        withOwnRole().identity(PodIdentity.of(PodIdentity.Provider.AWS));
        OpenTrigger first = harness.open(TYPE, metadata, Map.of());
        OpenTrigger second = harness.open(TYPE, with(metadata, "queueURL", "returns"), Map.of());
        assertValue(first.read(), 4);
        assertValue(second.read(), 4);
        assertThat(actions()).hasSize(1);

        time.advance(Duration.ofMinutes(56));
        assertValue(second.read(), 4);
        assertThat(actions()).hasSize(2);
    }

    @Test
    void sluicesKeysComeFromItsEnvironment() {
        harness.environment("AWS_ACCESS_KEY_ID", "FROMENV").environment("AWS_SECRET_ACCESS_KEY", "secret");

        assertThat(actsAs(with(metadata, "identityOwner", "operator"), Map.of()))
                .isEqualTo("FROMENV");
    }

    @Test
    void sluicesKeysComeFromThePodIdentityAgent() {
        try (StandIn agent = StandIn.http(call -> LocalIssuer.SERVICE_ACCOUNT_TOKEN.equals(call.header("Authorization"))
                ? nodeCredentials("agent")
                : Reply.status(401))) {
            harness.identity(PodIdentity.of(PodIdentity.Provider.AWS))
                    .environment("AWS_CONTAINER_CREDENTIALS_FULL_URI", agent.url() + "/v1/credentials")
                    .environment("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", LocalIssuer.tokenFile());

            assertThat(actsAs(metadata, Map.of())).isEqualTo("agent");
        }
    }

    @Test
    void sluicesKeysComeFromTheInstanceRoleUnlessThatIsDisabled() {
        try (StandIn node = StandIn.http(call -> {
            if (call.method().equals("PUT") && call.path().equals("/latest/api/token")) {
                return Reply.text("session");
            } else if (!"session".equals(call.header("X-aws-ec2-metadata-token"))) {
                return Reply.status(401);
            }
            return call.path().endsWith("/security-credentials/node") ? nodeCredentials("node") : Reply.text("node");
        })) {
            harness.identity(PodIdentity.of(PodIdentity.Provider.AWS))
                    .environment("AWS_EC2_METADATA_SERVICE_ENDPOINT", node.url());
            assertThat(actsAs(metadata, Map.of())).isEqualTo("node");

            harness.environment("AWS_EC2_METADATA_DISABLED", "true");
            assertFailure(harness.read(TYPE, metadata), Kind.CREDENTIAL).contains("no AWS identity of its own");
        }
    }

    @Test
    void sluicesIdentityDoesNotGoToAnEndpointThatIsNotListed() {
        withOwnRole().trust();

        assertFailure(harness.read(TYPE, with(metadata, "identityOwner", "operator")), Kind.INVALID)
                .contains("not sent to 127.0.0.1");
        assertFailure(harness.read(TYPE, metadata, Map.of("awsRoleArn", ROLE + "partner")), Kind.INVALID)
                .contains("not sent to 127.0.0.1");
        assertThat(sqs.calls()).isEmpty();
    }

    @Test
    void theHostInAQueueUrlIsNeverCalled() {
        try (StandIn other = StandIn.http(_ -> Reply.status(500))) {
            withOwnRole().identity(PodIdentity.of(PodIdentity.Provider.AWS));

            assertValue(harness.read(TYPE, with(metadata, "queueURL", other.url() + "/111122223333/orders")), 4);
            assertThat(other.calls()).isEmpty();
        }
    }

    private Harness withOwnRole() {
        return harness.environment("AWS_ROLE_ARN", ROLE + "sluice")
                .environment("AWS_WEB_IDENTITY_TOKEN_FILE", LocalIssuer.tokenFile());
    }

    private static PodIdentity role(String name, String externalId) {
        return new PodIdentity(PodIdentity.Provider.AWS, null, null, null, ROLE + name, externalId, false, "default");
    }

    private String actsAs(Map<String, String> settings, Map<String, String> auth) {
        assertValue(harness.read(TYPE, settings, auth), 4);
        return signer(sqs.lastCall());
    }

    private static String signer(Call call) {
        return call.header("Authorization").replaceAll(".*Credential=([^/]+)/.*", "$1");
    }

    private List<String> actions() {
        return sts.calls().stream().map(call -> call.form("Action")).toList();
    }

    /** The roles sluice and federated trust the service account; all but forbidden trust the role sluice. */
    private Reply sts(Call call) {
        String action = call.form("Action");
        String name = call.form("RoleArn").substring(ROLE.length());
        boolean allowed = action.equals("AssumeRole")
                ? signer(call).equals("sluice") && !name.equals("forbidden")
                : LocalIssuer.SERVICE_ACCOUNT_TOKEN.equals(call.form("WebIdentityToken"))
                        && Set.of("sluice", "federated").contains(name);
        if (!allowed) {
            return Reply.of(
                    403,
                    "text/xml",
                    "<ErrorResponse><Error><Code>AccessDenied</Code><Message>PRIVATE</Message></Error></ErrorResponse>");
        }
        return Reply.of(200, "text/xml", """
                <%1$sResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/"><%1$sResult><Credentials>
                <AccessKeyId>%2$s</AccessKeyId><SecretAccessKey>secret</SecretAccessKey>
                <SessionToken>session</SessionToken><Expiration>%3$s</Expiration>
                </Credentials></%1$sResult></%1$sResponse>""".formatted(action, name, inAnHour()));
    }

    private Reply nodeCredentials(String name) {
        return Reply.json("{\"AccessKeyId\":\"%s\",\"SecretAccessKey\":\"s\",\"Token\":\"t\",\"Expiration\":\"%s\"}"
                .formatted(name, inAnHour()));
    }

    private Instant inAnHour() {
        return time.clock.instant().plus(Duration.ofHours(1));
    }

    /** A cluster in which only shop/worker has annotations, and nothing else may be asked. */
    private ClusterAccess serviceAccounts() {
        return (ClusterAccess) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ClusterAccess.class}, (_, method, arguments) -> {
                    assertThat(method.getName()).isEqualTo("serviceAccountAnnotations");
                    return List.of(arguments).equals(List.of("shop", "worker")) ? annotations : Map.of();
                });
    }
}
