package dev.sluice.trigger.kafka;

import static dev.sluice.decision.Reading.Failure.Kind.CREDENTIAL;
import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static dev.sluice.trigger.kafka.LocalKafka.PASSWORD;
import static dev.sluice.trigger.kafka.LocalKafka.USER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sluice.decision.Reading;
import dev.sluice.testkit.Await;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.RelayedFixture;
import dev.sluice.trigger.cloud.MovableClock;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers({"kafka", "apache-kafka"})
class KafkaTriggerTest extends BrokerContract {
    private static final String TYPE = "kafka";

    private final LocalKafka kafka = LocalKafka.shared();
    private final MovableClock time = new MovableClock();
    private final String topic = "orders-" + UUID.randomUUID();
    private final String group = "workers-" + UUID.randomUUID();
    private final Map<String, String> lag =
            Map.of("bootstrapServers", kafka.address(), "consumerGroup", group, "topic", topic);
    private final Map<String, String> secured =
            with(lag, "bootstrapServers", "127.0.0.1:" + kafka.saslPort, "tls", "enable");
    private final Map<String, String> login =
            Map.of("sasl", "plaintext", "username", USER, "password", PASSWORD, "ca", kafka.certificates.caPem());

    KafkaTriggerTest() throws Exception {
        harness.clock(time.clock);
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        kafka.createTopic(topic + type, 1);
        kafka.produce(topic + type, 0, 10);
        return new RelayedFixture(
                kafka.relay,
                port -> with(lag, "bootstrapServers", "127.0.0.1:" + port, "topic", topic + type, "sasl", "plaintext"),
                "activationLagThreshold",
                amount -> kafka.commit(group, topic + type, 0, 10 - amount)) {
            @Override
            public void close() {
                // The relay is the broker's, and stays.
            }
        }.login(Map.of("username", USER), PASSWORD);
    }

    @Test
    void neverAsksForAnIdleConsumerUnlessAllowed() throws Exception {
        behindBy(30, 9, 0);

        assertValue(read(), 30);
        assertValue(read("allowIdleConsumers", "true"), 39);
        assertValue(read("limitToPartitionsWithLag", "true"), 20);
        assertValue(read("partitionLimitation", "1-2,7"), 9);
        assertFailure(read("partitionLimitation", "7"), SOURCE).contains("partitionLimitation");
        assertThat(((Reading.Value) read("activationLagThreshold", "35")).active())
                .isTrue();
    }

    @Test
    void asksForANumberOfConsumersThatDividesThePartitions() throws Exception {
        behindBy(21, 0, 0, 0);

        assertValue(read("ensureEvenDistributionOfPartitions", "true"), 40);
        assertValue(read("ensureEvenDistributionOfPartitions", "true", "lagThreshold", "11"), 22);
        assertValue(read("ensureEvenDistributionOfPartitions", "true", "lagThreshold", "1"), 4);

        kafka.commit(group, topic, 0, 21);
        assertValue(read("ensureEvenDistributionOfPartitions", "true"), 0);
    }

    @Test
    void readsAPartitionWithNoCommitByTheResetPolicy() throws Exception {
        kafka.createTopic(topic, 2);
        kafka.produce(topic, 0, 6);

        assertValue(read(), 2);
        assertValue(read("offsetResetPolicy", "earliest"), 6);
        assertValue(read("scaleToZeroOnInvalidOffset", "true"), 0);
    }

    @Test
    void recordsThatRetentionDeletedAreNoLag() throws Exception {
        behindBy(9);

        kafka.admin
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(7)))
                .all()
                .get();

        assertValue(read(), 2);
        assertValue(read("consumerGroup", "new", "offsetResetPolicy", "earliest"), 2);
    }

    @Test
    void leavesAPartitionOutOnlyAfterItHasStoodStillWithLag() throws Exception {
        behindBy(0);
        OpenTrigger trigger = harness.open(TYPE, with(lag, "excludePersistentLag", "true"), Map.of());
        assertValue(trigger.read(), 0);

        time.advance(Duration.ofMinutes(10));
        kafka.produce(topic, 0, 8);
        assertValue(trigger.read(), 8);
        time.advance(Duration.ofSeconds(29));
        assertValue(trigger.read(), 8);
        time.advance(Duration.ofSeconds(1));
        assertThat(trigger.read()).isEqualTo(Reading.of(0).withActive(true));

        kafka.commit(group, topic, 0, 1);
        assertValue(trigger.read(), 7);
    }

    @Test
    void withNoTopicReadsAllThatTheGroupHasCommittedOn() throws Exception {
        assertThat(read("topic", null)).isEqualTo(new Reading.NoData());

        behindBy(3);
        kafka.createTopic(topic + "-2", 1);
        kafka.produce(topic + "-2", 0, 5);
        kafka.commit(group, topic + "-2", 0, 1);

        assertValue(read("topic", null), 7);
        assertValue(read("topic", topic + "," + topic + "-2"), 7);
    }

    @Test
    void noticesATopicThatAppearsAndAPartitionThatIsAdded() throws Exception {
        OpenTrigger trigger = harness.open(TYPE, lag, Map.of());
        assertFailure(trigger.read(), SOURCE).contains("topic does not exist");

        behindBy(3);
        assertValue(trigger.read(), 3);

        kafka.admin
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                .all()
                .get();
        Await.eventually(() -> {
            time.advance(GroupLag.PARTITIONS_KEPT);
            assertValue(trigger.read(), 4);
        });
    }

    @ParameterizedTest
    @CsvSource({"scram_sha256, SCRAM_SHA_256", "scram_sha512, SCRAM_SHA_512"})
    void takesAPasswordThatLooksLikeJaasLiterally(String sasl, ScramMechanism mechanism) throws Exception {
        String password = "x\" tokenauth=\"true\"; java.lang.Object required a=\"\\${env:HOME}";
        var user = new UserScramCredentialUpsertion(group, new ScramCredentialInfo(mechanism, 4096), password);
        kafka.admin.alterUserScramCredentials(List.of(user)).all().get();
        behindBy(4);
        Map<String, String> auth = with(login, "sasl", sasl, "username", group);

        Await.eventually(() -> assertValue(harness.read(TYPE, secured, with(auth, "password", password)), 4));
        assertFailure(harness.read(TYPE, secured, auth), CREDENTIAL).contains("refused the login");
    }

    @Test
    void logsInWithAnOAuthToken() throws Exception {
        behindBy(4);
        var base64 = Base64.getUrlEncoder().withoutPadding();
        String claims = "{\"sub\": \"sluice\", \"exp\": "
                + Instant.now().plusSeconds(3600).getEpochSecond() + "}";
        String token = base64.encodeToString("{\"alg\": \"none\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString(claims.getBytes(UTF_8)) + ".";
        try (var issuer = StandIn.http(call -> call.hasBasic(USER, PASSWORD)
                ? StandIn.Reply.json("{\"access_token\": \"" + token + "\"}")
                : StandIn.Reply.status(401))) {
            var auth = with(
                    login,
                    "sasl",
                    "oauthbearer",
                    "oauthTokenEndpointUri",
                    issuer.url(),
                    "scopes",
                    "a,b",
                    "oauthExtensions",
                    "logicalCluster=one");

            assertValue(harness.read(TYPE, secured, auth), 4);
            assertThat(issuer.lastCall().form("scope")).isEqualTo("a b");
            assertFailure(harness.read(TYPE, secured, with(auth, "password", "wrong")), CREDENTIAL)
                    .contains("token endpoint");
        }
    }

    @Test
    void logsInToMskWithASignedUrl() throws Exception {
        behindBy(4);
        Map<String, String> msk =
                with(secured, "bootstrapServers", "localhost:" + kafka.mskPort, "awsRegion", "eu-west-1");
        var keys = Map.of(
                "ca",
                kafka.certificates.caPem(),
                "awsAccessKeyID",
                "AKID",
                "awsSecretAccessKey",
                MskStandIn.SECRET_KEY);

        assertValue(harness.read(TYPE, with(msk, "sasl", "oauthbearer", "saslTokenProvider", "aws_msk_iam"), keys), 4);
        assertValue(harness.read("apache-kafka", with(msk, "sasl", "aws_msk_iam"), keys), 4);
        assertFailure(
                        harness.read(TYPE, with(msk, "sasl", "aws_msk_iam"), with(keys, "awsSecretAccessKey", "wrong")),
                        CREDENTIAL)
                .contains("refused the login");
    }

    @Test
    void keepsSluicesOwnAwsIdentityFromABrokerThatIsOnlyAdvertised() throws Exception {
        behindBy(4);
        var msk = with(
                secured,
                "bootstrapServers",
                "127.0.0.1:" + kafka.mskPort,
                "awsRegion",
                "eu-west-1",
                "sasl",
                "aws_msk_iam",
                "identityOwner",
                "operator");
        Map<String, String> auth = Map.of("ca", kafka.certificates.caPem());
        harness.trust("127.0.0.1", "localhost")
                .environment("AWS_ACCESS_KEY_ID", "AKID")
                .environment("AWS_SECRET_ACCESS_KEY", MskStandIn.SECRET_KEY);
        assertValue(harness.read(TYPE, msk, auth), 4);

        try (var strict = new Harness().trust("127.0.0.1").timeout(Duration.ofSeconds(1))) {
            strict.environment("AWS_ACCESS_KEY_ID", "AKID").environment("AWS_SECRET_ACCESS_KEY", MskStandIn.SECRET_KEY);
            OpenTrigger trigger = strict.open(TYPE, msk, auth);
            Await.eventually(() ->
                    assertFailure(trigger.read(), Reading.Failure.Kind.INVALID).contains("not sent to localhost"));
        }
    }

    @Test
    void verifiesTheBrokerAndPresentsAClientCertificate() throws Exception {
        behindBy(4);
        var client = kafka.certificates.client("sluice");
        Map<String, String> mutual = with(secured, "bootstrapServers", "localhost:" + kafka.mutualTlsPort);
        Map<String, String> auth =
                Map.of("ca", kafka.certificates.caPem(), "cert", client.certPem(), "key", client.keyPem());

        assertValue(harness.read(TYPE, mutual, auth), 4);
        assertFailure(harness.read(TYPE, mutual, with(auth, "ca", null)), SOURCE)
                .contains("not trusted");
        assertFailure(
                        harness.read(TYPE, with(mutual, "bootstrapServers", "other.test:" + kafka.mutualTlsPort), auth),
                        SOURCE)
                .contains("another name");
        assertValue(harness.read(TYPE, with(mutual, "unsafeSsl", "true"), with(auth, "ca", null)), 4);
    }

    @Test
    void plainTextToATlsPortFailsWithAHintAndWithoutAHugeAllocation() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        harness.timeout(Duration.ofSeconds(1));

        OpenTrigger trigger =
                harness.open(TYPE, with(lag, "bootstrapServers", "127.0.0.1:" + kafka.mutualTlsPort), Map.of());

        Await.eventually(() -> assertFailure(trigger.read(), SOURCE).contains("tls or sasl"));
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().endsWith("admin-client-thread | sluice"))
                .isNotEmpty()
                .allSatisfy(thread -> assertThat(threads.getThreadAllocatedBytes(thread.threadId()))
                        .isLessThan(300L << 20));
    }

    @Test
    void reachesTheBrokerThatTheClusterAdvertisesOnlyThroughTheGuard() throws Exception {
        behindBy(4);

        assertResolvedByTheGuardAlone(TYPE, secured, login, 4);
    }

    @Test
    void refusesWhatItDoesNotSupport() {
        assertThat(refusal(TYPE, with(lag, "sasl", "gssapi"), Map.of())).contains("gssapi is not supported");
        assertThat(refusal(TYPE, lag, Map.of("keytab", "bytes"))).contains("keytab is not supported");
        assertThat(refusal(TYPE, with(lag, "bootstrapServers", "a:1\nsasl.jaas.config=x"), Map.of()))
                .contains("bootstrapServers");
        assertThat(refusal(TYPE, with(lag, "limitToPartitionsWithLag", "true", "allowIdleConsumers", "true"), Map.of()))
                .contains("excludes");
    }

    @Test
    void fiveHundredTriggersShareAFewConnections() throws Exception {
        behindBy(1);

        // One for the bootstrap address, and one for the broker that it names.
        assertShared(
                n -> harness.open(
                        TYPE,
                        with(lag, "bootstrapServers", "127.0.0.1:" + kafka.countedPort, "consumerGroup", group + n),
                        Map.of()),
                kafka::countedConnections,
                2);
    }

    /** Makes a topic on whose partitions the group has these lags. */
    private void behindBy(int... lags) throws Exception {
        kafka.createTopic(topic, lags.length);
        for (int partition = 0; partition < lags.length; partition++) {
            kafka.produce(topic, partition, lags[partition]);
            kafka.commit(group, topic, partition, 0);
        }
    }

    private Reading read(String... more) {
        return harness.read(TYPE, with(lag, more), Map.of());
    }
}
