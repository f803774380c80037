package dev.sluice.trigger.sql;

import static dev.sluice.decision.Reading.Failure.Kind.CREDENTIAL;
import static dev.sluice.decision.Reading.Failure.Kind.INVALID;
import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.testkit.LocalPostgres.PASSWORD;
import static dev.sluice.testkit.LocalPostgres.USER;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.net.Urls;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.LocalPostgres;
import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.RelayedFixture;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Covers("postgresql")
class PostgresTriggerTest extends BrokerContract {
    private static final String TYPE = "postgresql";
    private static final Map<String, String> LOGIN = Map.of("password", PASSWORD);

    private final LocalPostgres postgres = LocalPostgres.shared();

    @Override
    protected Fixture fixture(String type) throws Exception {
        String database = postgres.newDatabase();
        postgres.execute(database, "CREATE TABLE jobs (id int)");
        return new RelayedFixture(
                        new Wire(postgres.port()),
                        port -> with(
                                parts("SELECT count(*) FROM jobs"),
                                "port",
                                "" + port,
                                "dbName",
                                database,
                                "timeout",
                                "3s"),
                        "activationTargetQueryValue",
                        amount -> postgres.execute(
                                database,
                                "DELETE FROM jobs; INSERT INTO jobs SELECT generate_series(1, " + amount + ")"))
                .password(PASSWORD);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://USER:SECRET@localhost:PORT/postgres?sslmode=require&connect_timeout=5",
                "postgres://127.0.0.1:PORT/postgres?user=USER&password=SECRET",
                "host=localhost port=PORT user=USER password=SECRET dbname=postgres sslmode=disable",
                "host = 'localhost'\tport=PORT\nuser=USER password='SECRET' database=postgres",
                "postgresql://USER:SECRET@unknown:PORT,localhost:PORT/postgres?target_session_attrs=read-write"
            })
    void takesConnectionStringsAsPeopleWriteThem(String form) {
        String connection =
                form.replace("USER", USER).replace("SECRET", PASSWORD).replace("PORT", "" + postgres.port());

        assertValue(read("SELECT 2.5", connection), "2.5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"disable", "require"})
    void keepsTheTimeZoneThatTheDatabaseHas(String sslmode) {
        String database = postgres.newDatabase();
        postgres.execute(database, "ALTER DATABASE " + database + " SET timezone = 'Asia/Kathmandu'");

        assertValue(
                read(
                        "SELECT extract(timezone_minute FROM now())",
                        connection("dbname=" + database + " sslmode=" + sslmode)),
                45);
    }

    @Test
    void passesOnTheSearchPathAndTheTimeZone() {
        String connection = connection("search_path=queue timezone=Asia/Tokyo options='-c work_mem=1234kB'");

        assertValue(read("SELECT extract(timezone_hour FROM now())", connection), 9);
        assertValue(read("SELECT (current_setting('search_path') = 'queue')::int", connection), 1);
        assertValue(read("SELECT setting FROM pg_settings WHERE name = 'work_mem'", connection), 1234);
    }

    @Test
    void usesTlsAsSslmodeSays() {
        String encrypted = "SELECT ssl::int FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

        assertValue(read(encrypted, connection("")), 1);
        assertValue(read(encrypted, connection("sslmode=disable")), 0);
        assertFailure(read(encrypted, connection("sslmode=verify-full")), SOURCE)
                .contains("not trusted");
    }

    @Test
    void leavesQuestionMarksAndBracesInAQueryAlone() {
        assertValue(read("SELECT ('{\"a\": 1}'::jsonb ? 'a')::int", connection("")), 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT sum(1) WHERE false       | NULL
            SELECT 1 WHERE false            | no row
            SELECT 1, 2                     | 2 columns
            SELECT 'NaN'::float             | not a number
            SELECT 'private row'            | not a number
            SELECT 'private row'::text::int | 22P02
            SELECT count(*) FROM missing    | table that does not exist
            SELEC 1                         | syntax error
            """)
    void failsOnAnythingButOneNumberWithoutQuotingData(String query, String cause) {
        assertFailure(read(query, connection("")), SOURCE).contains(cause).doesNotContain("private");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "socketFactory=java.lang.Object",
                "sslfactory=java.lang.Object",
                "loggerFile=out.log",
                "sslkey=key.pem",
                "sslcert=cert.pem",
                "sslrootcert=ca.pem",
                "passfile=pgpass",
                "service=other",
                "host=/no/such/directory"
            })
    void refusesKeywordsThatNameAFileOrAClass(String keyword) {
        String url = "postgresql://%s:%s@localhost:%d/postgres?".formatted(USER, PASSWORD, postgres.port());

        for (String connection : new String[] {connection(keyword), url + keyword}) {
            assertThat(refusal(TYPE, query("SELECT 1"), Map.of("connection", connection)))
                    .startsWith("connection: ")
                    .doesNotContain(PASSWORD);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"host", "port", "sslmode"})
    void refusesAnOptionSmuggledIntoAField(String field) {
        Map<String, String> metadata = with(parts("SELECT 1"), "sslmode", "disable");

        for (String tail : new String[] {"/postgres?loggerFile=x", "&loggerFile=x", " passfile=x", "\0options"}) {
            assertThat(refusal(TYPE, with(metadata, field, metadata.get(field) + tail + "y"), LOGIN))
                    .isNotBlank();
        }
    }

    @Test
    void takesNamesAndPasswordsLiterally() {
        String odd = "a?sslfactory=x&b=%41 '+/@\\ host=other";
        String literal = odd.replace("'", "''");
        postgres.execute("postgres", "CREATE USER \"" + odd + "\" PASSWORD '" + literal + "'");
        postgres.execute("postgres", "CREATE DATABASE \"" + odd + "\"");
        String query = "SELECT (current_user = '%1$s' AND current_database() = '%1$s')::int".formatted(literal);
        String quoted = "'" + odd.replace("\\", "\\\\").replace("'", "\\'") + "'";

        assertValue(harness.read(TYPE, with(parts(query), "userName", odd, "dbName", odd), Map.of("password", odd)), 1);
        assertValue(read(query, connection("user=%1$s password=%1$s dbname=%1$s".formatted(quoted))), 1);
        assertValue(
                read(query, "postgres://%1$s:%1$s@localhost:%2$d/%1$s".formatted(Urls.encode(odd), postgres.port())),
                1);
        assertThat(refusal(TYPE, with(parts(query), "dbName", "postgres\0options\0x"), LOGIN))
                .contains("NUL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sslmode=disable", "sslmode=require channel_binding=require"})
    void refusesAHugeValueErrorOrRunOfNotices(String security) {
        for (String query : new String[] {
            "SELECT repeat('1', 2000000)",
            "SELECT repeat('x', 2000000)::int",
            "DO $$BEGIN LOOP RAISE NOTICE '%', repeat('x', 1000); END LOOP; END$$"
        }) {
            assertFailure(read(query, connection(security)), SOURCE).contains("larger than 1 MiB");
        }
        OpenTrigger justUnder =
                harness.open(TYPE, query("SELECT repeat('x', 700000)"), Map.of("connection", connection(security)));
        assertFailure(justUnder.read(), SOURCE).contains("not a number");
        assertFailure(justUnder.read(), SOURCE).contains("not a number");
    }

    @Test
    void saysThatAPasswordIsMissing() {
        assertFailure(harness.read(TYPE, parts("SELECT 1")), CREDENTIAL).isNotBlank();
    }

    @Test
    void cancelsAQueryThatOutlivesItsDeadline() {
        String database = postgres.newDatabase();
        Map<String, String> slow = with(parts("SELECT 1 FROM pg_sleep(600)"), "dbName", database, "timeout", "1s");

        assertFailure(harness.open(TYPE, slow, LOGIN).read(), SOURCE).contains("timed out");

        Await.eventually(() -> assertThat(sessions(database)).isZero());
    }

    @Test
    void reconnectsUnnoticedAfterTheServerEndsAnIdleSession() {
        String database = postgres.newDatabase();
        OpenTrigger trigger = harness.open(TYPE, with(parts("SELECT 4"), "dbName", database), LOGIN);
        assertValue(trigger.read(), 4);

        postgres.execute(
                "postgres",
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '" + database + "'");
        Await.eventually(() -> assertThat(sessions(database)).isZero());

        assertValue(trigger.read(), 4);
    }

    @Test
    void fiveHundredTriggersShareAFewConnections() throws Exception {
        String database = postgres.newDatabase();

        assertShared(
                n -> harness.open(TYPE, with(parts("SELECT " + n), "dbName", database, "timeout", "1m"), LOGIN),
                () -> sessions(database),
                Pool.SIZE);
    }

    @Test
    void connectsOnlyThroughTheGuard() {
        assertResolvedByTheGuardAlone(TYPE, parts("SELECT 5"), LOGIN, 5);
    }

    @Test
    void logsInWithAnAzureTokenOnlyWhereTheAdministratorAllows() {
        try (var entra = StandIn.http(_ -> StandIn.Reply.json("{\"access_token\": \"" + PASSWORD + "\"}"))) {
            harness.identity(PodIdentity.of(PodIdentity.Provider.AZURE_WORKLOAD))
                    .trust("localhost")
                    .environment("AZURE_AUTHORITY_HOST", entra.url())
                    .environment("AZURE_CLIENT_ID", "client")
                    .environment("AZURE_TENANT_ID", "tenant")
                    .environment(
                            "AZURE_FEDERATED_TOKEN_FILE",
                            Scratch.file("token", "assertion").toString());

            assertFailure(harness.read(TYPE, with(parts("SELECT 6"), "host", "tenant.test")), INVALID)
                    .contains("own identity");
            assertThat(entra.calls()).isEmpty();

            assertValue(harness.read(TYPE, parts("SELECT 6")), 6);
            assertThat(entra.lastCall().form("scope")).isEqualTo("https://ossrdbms-aad.database.windows.net/.default");
        }
    }

    private Reading read(String query, String connection) {
        return harness.read(TYPE, query(query), Map.of("connection", connection));
    }

    private String connection(String more) {
        return "host=localhost port=%d user=%s password=%s dbname=postgres %s"
                .formatted(postgres.port(), USER, PASSWORD, more);
    }

    private static Map<String, String> query(String query) {
        return Map.of("query", query, "targetQueryValue", "2", "timeout", "1m");
    }

    private Map<String, String> parts(String query) {
        return with(
                query(query),
                "host",
                "localhost",
                "port",
                "" + postgres.port(),
                "userName",
                USER,
                "dbName",
                "postgres");
    }

    private int sessions(String database) throws SQLException {
        try (var connection = postgres.connect("postgres");
                var rows = connection
                        .createStatement()
                        .executeQuery(
                                "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND datname = '"
                                        + database + "'")) {
            rows.next();
            return rows.getInt(1);
        }
    }
}
