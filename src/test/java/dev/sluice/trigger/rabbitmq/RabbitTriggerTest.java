package dev.sluice.trigger.rabbitmq;

import static dev.sluice.decision.Reading.Failure.Kind.CREDENTIAL;
import static dev.sluice.decision.Reading.Failure.Kind.INVALID;
import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static dev.sluice.trigger.rabbitmq.LocalRabbit.PASSWORD;
import static dev.sluice.trigger.rabbitmq.LocalRabbit.USER;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.RelayedFixture;
import java.math.BigDecimal;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@Covers("rabbitmq")
class RabbitTriggerTest extends BrokerContract {
    private static final String TYPE = "rabbitmq";
    private static final Map<String, String> LOGIN = Map.of("username", USER, "password", PASSWORD);
    private static final String EVERYTHING = "{\"configure\": \".*\", \"write\": \".*\", \"read\": \".*\"}";

    private final LocalRabbit rabbit = LocalRabbit.shared();
    private final Channel channel = rabbit.connection.createChannel();
    private final String queue = "orders " + UUID.randomUUID() + "/+&";
    private final Map<String, String> amqp = Map.of("host", "amqp://localhost:" + rabbit.port(), "queueName", queue);
    private final Map<String, String> http = with(amqp, "host", "http://localhost:" + rabbit.httpPort + "/");

    RabbitTriggerTest() throws Exception {
        channel.confirmSelect();
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        set(queue, 0);
        return new RelayedFixture(
                        new Wire(rabbit.port()),
                        port -> with(amqp, "host", "amqp://127.0.0.1:" + port + "/"),
                        "activationValue",
                        amount -> set(queue, amount))
                .login(LOGIN, PASSWORD);
    }

    @Test
    void tellsWaitingFromUnacknowledgedMessages() throws Exception {
        set(queue, 5);
        channel.basicGet(queue, false);
        channel.basicGet(queue, false);

        assertValue(read(amqp), 3);
        Await.eventually(() -> assertThat(read(http)).isEqualTo(Reading.of(5).withInFlight(2)));
        assertThat(read(with(http, "excludeUnacknowledged", "true"))).isEqualTo(Reading.of(3));
        assertThat(signal(amqp).nature()).isEqualTo(Signal.Nature.WAITING);
        assertThat(signal(http).nature()).isEqualTo(Signal.Nature.WAITING_AND_IN_FLIGHT);
    }

    @Test
    void takesTheLoginAndVirtualHostFromTheUrlOrBesideIt() throws Exception {
        rabbit.api("PUT", "vhosts/a%2Fb", "");
        rabbit.api("PUT", "permissions/a%2Fb/" + USER, EVERYTHING);
        rabbit.api("PUT", "queues/a%2Fb/other", "{\"durable\": true}");

        for (String base :
                new String[] {"amqp://%s@localhost:" + rabbit.port(), "http://%s@localhost:" + rabbit.httpPort}) {
            String host = base.formatted(USER + ":" + PASSWORD);
            Await.eventually(() ->
                    assertValue(harness.read(TYPE, Map.of("queueName", "other"), Map.of("host", host + "/a%2Fb")), 0));
            assertValue(
                    harness.read(TYPE, Map.of("queueName", "other", "vhostName", "a/b"), Map.of("host", host + "/x")),
                    0);
            assertFailure(harness.read(TYPE, Map.of("queueName", "other"), Map.of("host", host)), SOURCE)
                    .contains("does not exist");
            assertFailure(
                            harness.read(
                                    TYPE, Map.of("queueName", "other"), Map.of("host", base.formatted("x:wrong-pw"))),
                            CREDENTIAL)
                    .doesNotContain("wrong-pw");
        }
        assertFailure(read(with(amqp, "vhostName", "missing")), CREDENTIAL).contains("virtual host");
    }

    @Test
    void aMissingQueueDisturbsNoOtherTriggerOnTheConnection() throws Exception {
        set(queue, 2);
        OpenTrigger present = harness.open(TYPE, amqp, LOGIN);
        OpenTrigger missing = harness.open(TYPE, with(amqp, "queueName", queue + "later"), LOGIN);

        for (int round = 0; round < 3; round++) {
            assertValue(present.read(), 2);
            assertFailure(missing.read(), SOURCE).contains("queue does not exist");
        }
        set(queue + "later", 1);
        assertValue(missing.read(), 1);
    }

    @Test
    void combinesEveryPageOfTheQueuesThatMatch() throws Exception {
        String prefix = UUID.randomUUID().toString();
        Map<String, String> regex =
                with(http, "queueName", "^" + prefix + "-\\d+$", "useRegex", "true", "pageSize", "1");
        assertValue(read(regex), 0);

        set(prefix + "-1", 1);
        set(prefix + "-2", 4);
        set(prefix + "-dead", 9);

        Await.eventually(() -> assertValue(read(regex), 5));
        assertValue(read(with(regex, "operation", "avg")), "2.5");
        assertValue(read(with(regex, "operation", "max", "pageSize", "1000")), 4);
        assertFailure(read(with(regex, "queueName", "(")), SOURCE).contains("regular expression");
    }

    @Test
    void readsTheRatesOfABusyQueue() throws Exception {
        for (String mode : new String[] {"MessageRate", "DeliverGetRate", "PublishedToDeliveredRatio"}) {
            Await.eventually(() -> {
                set(queue, 2);
                channel.basicGet(queue, true);
                assertThat(read(with(http, "mode", mode, "value", "1")))
                        .isInstanceOfSatisfying(
                                Reading.Value.class,
                                rate -> assertThat(rate.amount()).isPositive());
            });
        }
    }

    @Test
    void aQueueWithNoFiguresOrThatIsDownIsNeverReadAsEmpty() {
        try (var proxy = StandIn.http(_ -> StandIn.Reply.json("{\"state\": \"running\"}"))) {
            Map<String, String> behindProxy = with(http, "host", proxy.url() + "/rabbit/%2F", "queueName", "q");
            assertFailure(read(behindProxy), SOURCE).contains("no figures");
            assertThat(proxy.lastCall().uri().getRawPath()).isEqualTo("/rabbit/api/queues/%2F/q");

            proxy.answer(
                    StandIn.Reply.json("{\"page_count\": 1, \"items\": [{\"messages\": 0}, {\"state\": \"down\"}]}"));
            assertFailure(read(with(behindProxy, "useRegex", "true")), SOURCE).contains("not running");

            proxy.answer(StandIn.Reply.json("{\"state\": \"minority\", \"messages\": 0}"));
            assertFailure(read(behindProxy), SOURCE).contains("not running");
        }
    }

    @Test
    void sendsATokenToTheManagementApi() {
        try (var server = StandIn.http(call -> StandIn.Reply.json(
                call.method().equals("POST")
                        ? "{\"access_token\": \"issued\"}"
                        : call.hasBearer("issued") ? "{\"messages\": 6}" : "{}"))) {
            harness.identity(PodIdentity.of(PodIdentity.Provider.AZURE_WORKLOAD))
                    .trust("listed.test")
                    .environment("AZURE_AUTHORITY_HOST", server.url())
                    .environment("AZURE_CLIENT_ID", "client")
                    .environment("AZURE_TENANT_ID", "tenant")
                    .environment(
                            "AZURE_FEDERATED_TOKEN_FILE",
                            Scratch.file("token", "assertion").toString());
            Map<String, String> tenants = with(http, "host", "http://tenant.test:" + server.port());
            Map<String, String> azure = Map.of("workloadIdentityResource", "api://rabbit");

            assertFailure(harness.read(TYPE, tenants, azure), INVALID).contains("own identity");
            assertThat(server.calls()).isEmpty();
            assertValue(harness.read(TYPE, with(http, "host", "http://listed.test:" + server.port()), azure), 6);
            assertValue(
                    harness.read(
                            TYPE,
                            tenants,
                            Map.of("oauthTokenURI", server.url(), "clientID", "id", "clientSecret", "s")),
                    6);
        }
    }

    @Test
    void verifiesTheServerAndCanLogInByCertificate() throws Exception {
        set(queue, 2);
        var client = rabbit.certificates.client(USER);
        Map<String, String> amqps = with(amqp, "host", "amqps://localhost:" + rabbit.tlsPort);
        Map<String, String> tls = Map.of(
                "tls", "enable", "ca", rabbit.certificates.caPem(), "cert", client.certPem(), "key", client.keyPem());

        assertValue(harness.read(TYPE, amqps, tls), 2);
        assertFailure(harness.read(TYPE, with(amqps, "host", "amqps://other.test:" + rabbit.tlsPort), tls), SOURCE)
                .contains("another name");
        assertFailure(read(amqps), SOURCE).contains("not trusted");
        assertValue(read(with(amqps, "unsafeSsl", "true")), 2);
    }

    @Test
    void takesTheOlderQueueLengthAndRefusesWhatAmqpCannotDo() {
        assertThat(signal(amqp).target()).isEqualTo(new BigDecimal(20));
        assertThat(signal(with(amqp, "queueLength", "5")).target()).isEqualTo(new BigDecimal(5));
        assertThat(refusal(TYPE, with(amqp, "mode", "MessageRate", "value", "1"), LOGIN))
                .contains("needs the HTTP protocol");
        assertThat(refusal(TYPE, with(http, "mode", "MessageRate"), LOGIN)).contains("value is required");
        assertThat(refusal(TYPE, with(amqp, "host", amqp.get("host") + "/?keyfile=key.pem"), LOGIN))
                .contains("keyfile");
    }

    @Test
    void fiveHundredTriggersShareOneConnection() throws Exception {
        String user = UUID.randomUUID().toString();
        rabbit.api("PUT", "users/" + user, "{\"password\": \"" + PASSWORD + "\", \"tags\": \"\"}");
        rabbit.api("PUT", "permissions/%2F/" + user, EVERYTHING);
        set(queue, 1);

        assertShared(
                n -> harness.open(TYPE, with(amqp, "value", "" + (n + 1)), with(LOGIN, "username", user)),
                () -> rabbit.api("GET", "connections/username/" + user, "").size(),
                1);
    }

    @Test
    void connectsOnlyThroughTheGuard() throws Exception {
        set(queue, 2);

        assertResolvedByTheGuardAlone(TYPE, amqp, LOGIN, 2);
    }

    private Reading read(Map<String, String> metadata) {
        return harness.read(TYPE, metadata, LOGIN);
    }

    private Signal.Measured signal(Map<String, String> metadata) {
        return (Signal.Measured) harness.inspect(TYPE, metadata, true).signal();
    }

    private void set(String name, long messages) throws Exception {
        channel.queueDeclare(name, true, false, false, Map.of());
        channel.queuePurge(name);
        for (long i = 0; i < messages; i++) {
            channel.basicPublish("", name, null, new byte[1]);
        }
        channel.waitForConfirmsOrDie();
    }
}
