package dev.sluice.trigger.mongo;

import static dev.sluice.decision.Reading.Failure.Kind.CREDENTIAL;
import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.ReadPreference;
import com.mongodb.Tag;
import com.mongodb.TagSet;
import com.mongodb.client.MongoCollection;
import dev.sluice.decision.Reading;
import dev.sluice.net.Urls;
import dev.sluice.testkit.Await;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.RelayedFixture;
import dev.sluice.trigger.broker.ServerUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Covers("mongodb")
class MongoTriggerTest extends BrokerContract {
    private static final String TYPE = "mongodb";
    private static final String PASSWORD = "p@ss:w/rd?tls=true&c%41+;x";
    private static final Map<String, String> LOGIN = Map.of("password", PASSWORD);
    private static final AtomicInteger TENANTS = new AtomicInteger();

    private final LocalMongo mongo = LocalMongo.shared();
    /** Each test's own user and database. */
    private final String name = "shop" + TENANTS.incrementAndGet();

    private final MongoCollection<Document> jobs =
            mongo.client.getDatabase(name).getCollection("jobs");
    private final Map<String, String> count =
            Map.of("dbName", name, "collection", "jobs", "query", "{\"state\": \"waiting\"}", "queryValue", "2");
    private final Map<String, String> parts =
            with(count, "host", "localhost", "port", "" + mongo.port(), "username", name);

    MongoTriggerTest() {
        mongo.client
                .getDatabase(name)
                .runCommand(
                        new Document("createUser", name).append("pwd", PASSWORD).append("roles", List.of("read")));
        set(2);
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        var wire = new Wire(mongo.port());
        // Otherwise the client would learn the member's own address, and go round the relay.
        String direct = url("?directConnection=true").replace("localhost:" + mongo.port(), "localhost:" + wire.port());
        return new RelayedFixture(wire, _ -> with(count, "timeout", "3s"), "activationQueryValue", this::set) {
            @Override
            public Map<String, String> auth() {
                return Map.of("connectionString", direct, "password", PASSWORD);
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("connectionString", direct.replace(Urls.encode(PASSWORD), "not-the-password"));
            }
        };
    }

    @Test
    void goesFromOneAddressToThePrimaryThatTheReplicaSetNames() throws Exception {
        try (var seed = new Wire(mongo.port())) {
            OpenTrigger trigger = harness.open(TYPE, with(parts, "port", "" + seed.port()), LOGIN);
            assertValue(trigger.read(), 2);

            seed.down();

            assertValue(trigger.read(), 2);
        }
    }

    @Test
    void keepsEveryTagSetInItsOrder() {
        MongoUrl url = MongoUrl.of(
                ServerUrl.parse(url("?readPreference=secondary&readPreferenceTags=dc:ny&readPreferenceTags=")));

        assertThat(new ConnectionString(url.text()).getReadPreference())
                .isEqualTo(ReadPreference.secondary(List.of(new TagSet(new Tag("dc", "ny")), new TagSet())));
    }

    @Test
    void takesAConnectionStringAsAtlasOrAChartWritesIt() {
        assertValue(read(url("?retryWrites=true&w=majority&appName=Cluster0&authSource=" + name)), 2);
        assertValue(read(url("?readPreference=secondaryPreferred&authMechanism=SCRAM-SHA-256")), 2);
        assertValue(read(url("?maxConnecting=2&serverMonitoringMode=poll&wtimeout=5&zlibCompressionLevel=1")), 2);
    }

    @Test
    void keepsASeedListAsItIsWritten() {
        MongoUrl url =
                MongoUrl.of(ServerUrl.parse("mongodb+srv://u:p@cluster0.db.test/?retryWrites=true&authSource=admin"));

        assertThat(url.text()).isEqualTo("mongodb+srv://u:p@cluster0.db.test/?authsource=admin");
    }

    @Test
    void readsExtendedJsonAndTheEmptyFilter() {
        assertValue(
                harness.read(TYPE, with(parts, "query", "{\"n\": {\"$gte\": {\"$numberLong\": \"1\"}}}"), LOGIN), 1);
        assertValue(harness.read(TYPE, with(parts, "query", "{}"), LOGIN), 3);
    }

    @Test
    void refusesAFilterThatIsNotOneObject() {
        for (String query :
                List.of("{\"a\": 1} {\"b\": 2}", "[]", "{", "{\"a\":".repeat(5000) + "1" + "}".repeat(5000))) {
            assertThat(refusal(TYPE, with(parts, "query", query), LOGIN)).contains("one JSON object");
        }
    }

    @Test
    void namesTheServersRefusalsByCode() {
        assertFailure(harness.read(TYPE, with(parts, "query", "{\"a\": {\"$private\": 1}}"), LOGIN), SOURCE)
                .contains("code 2")
                .doesNotContain("private");
        assertFailure(
                        harness.read(TYPE, with(count, "dbName", "other"), Map.of("connectionString", url(""))),
                        CREDENTIAL)
                .contains("does not let");
    }

    @Test
    void verifiesTheServerAndCanLogInByCertificate() {
        var client = mongo.certificates.client(name);
        mongo.client
                .getDatabase("$external")
                .runCommand(new Document("createUser", "CN=" + name)
                        .append("roles", List.of(Map.of("role", "read", "db", name))));
        Map<String, String> tls = Map.of("tls", "enable", "ca", mongo.certificates.caPem());
        String byCertificate = "mongodb://localhost:" + mongo.port() + "/?authMechanism=MONGODB-X509";

        assertValue(harness.read(TYPE, parts, with(tls, "password", PASSWORD)), 2);
        assertValue(
                harness.read(
                        TYPE,
                        count,
                        with(tls, "connectionString", byCertificate, "cert", client.certPem(), "key", client.keyPem())),
                2);
        assertValue(read(url("?tls=true&tlsInsecure=true")), 2);
        Await.eventually(() -> assertFailure(
                        harness.read(
                                TYPE,
                                with(parts, "host", "other.test", "timeout", "1s"),
                                with(tls, "password", PASSWORD)),
                        SOURCE)
                .contains("another name"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tlsCAFile=ca.pem",
                "tlsCertificateKeyFile=key.pem",
                "proxyHost=localhost",
                "authMechanism=MONGODB-AWS",
                "AUTHMECHANISM=MONGODB-OIDC",
                "authMechanism=GSSAPI",
                "authMechanismProperties=ENVIRONMENT:k8s"
            })
    void refusesOptionsThatUseAFileAProxyOrSluicesOwnIdentity(String option) {
        assertThat(refusal(TYPE, count, Map.of("connectionString", url("?" + option))))
                .containsIgnoringCase(option.split("=", 2)[0]);
    }

    @Test
    void noFieldOrValueCanCarryAnOption() {
        assertThat(refusal(TYPE, with(parts, "host", "localhost/?tls=true"), LOGIN))
                .contains("host");
        assertThat(refusal(TYPE, with(parts, "host", "mongodb.sock"), LOGIN)).contains("Unix socket");
        assertThat(refusal(TYPE, with(parts, "port", mongo.port() + "/?tls=true"), LOGIN))
                .contains("port");
        assertThat(refusal(TYPE, with(parts, "scheme", "mongodb://localhost/?tls=true&x="), LOGIN))
                .contains("scheme");
        // Were tls=true to get through, these would fail on the certificate instead.
        assertFailure(harness.read(TYPE, with(parts, "dbName", name + "?tls=true"), LOGIN), CREDENTIAL)
                .isNotBlank();
        assertValue(read(url("?appName=a;tls=true")), 2);
        assertValue(read(url("?appName=a%26tls=true")), 2);
    }

    @Test
    void fiveHundredTriggersShareAFewConnections() throws Exception {
        Map<String, String> auth = Map.of("connectionString", url("?appName=" + name));
        List<Document> connections = List.of(
                Document.parse("{$currentOp: {allUsers: true, idleConnections: true}}"),
                new Document("$match", new Document("appName", name)));

        assertShared(
                n -> harness.open(TYPE, with(count, "query", "{\"n\": " + n + "}", "timeout", "1m"), auth),
                () -> mongo.client
                        .getDatabase("admin")
                        .aggregate(connections)
                        .into(new ArrayList<>())
                        .size(),
                Pool.SIZE + 1);
    }

    @Test
    void reachesTheMembersThatAReplicaSetAdvertisesOnlyThroughTheGuard() {
        String seed = url("?replicaSet=" + LocalMongo.REPLICA_SET).replace("localhost", "127.0.0.1");

        assertResolvedByTheGuardAlone(TYPE, with(count, "timeout", "2s"), Map.of("connectionString", seed), 2);
    }

    private Reading read(String url) {
        return harness.read(TYPE, count, Map.of("connectionString", url));
    }

    private String url(String options) {
        return "mongodb://" + name + ":" + Urls.encode(PASSWORD) + "@localhost:" + mongo.port() + "/" + name + options;
    }

    private void set(long waiting) {
        jobs.deleteMany(new Document());
        jobs.insertOne(new Document("state", "done"));
        for (int n = 0; n < waiting; n++) {
            jobs.insertOne(new Document("state", "waiting").append("n", n));
        }
    }
}
