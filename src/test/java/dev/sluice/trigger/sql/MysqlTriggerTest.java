package dev.sluice.trigger.sql;

import static dev.sluice.decision.Reading.Failure.Kind.CREDENTIAL;
import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.net.Urls;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.RelayedFixture;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Covers("mysql")
class MysqlTriggerTest extends BrokerContract {
    private static final String TYPE = "mysql";
    /** With everything that has a meaning in a DSN or a URL. */
    private static final String PASSWORD = "p@ss:w/rd?a=b&c%41+(x)";

    private static final Map<String, String> LOGIN = Map.of("password", PASSWORD);
    private static final AtomicInteger TENANTS = new AtomicInteger();

    private final LocalMysql mysql = LocalMysql.shared();
    /** Each test's own user and database. */
    private final String name = "shop" + TENANTS.incrementAndGet();

    MysqlTriggerTest() {
        mysql.execute(
                "CREATE DATABASE " + name,
                "CREATE TABLE " + name + ".jobs (waiting TEXT)",
                "CREATE USER " + name + " IDENTIFIED BY '" + PASSWORD + "'",
                "GRANT ALL ON " + name + ".* TO " + name);
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        return new RelayedFixture(
                        new Wire(mysql.port()),
                        port -> with(parts("SELECT waiting FROM jobs"), "port", "" + port, "timeout", "3s"),
                        "activationQueryValue",
                        amount -> mysql.execute(
                                "USE " + name, "DELETE FROM jobs", "INSERT INTO jobs VALUES (" + amount + ")"))
                .password(PASSWORD);
    }

    @Test
    void takesAGoDsnOrAUrl() {
        String url = "mysql://%s:%s@localhost:%d/%1$s".formatted(name, Urls.encode(PASSWORD), mysql.port());

        assertValue(read("SELECT count(*) + 1.5 FROM jobs", dsn("")), "1.5");
        assertValue(
                read("SELECT count(*) + 1.5 FROM jobs", dsn("?charset=utf8mb4&parseTime=True&loc=Asia%2FTokyo")),
                "1.5");
        assertValue(read("SELECT count(*) + 1.5 FROM jobs", url), "1.5");
        assertValue(
                read(
                        "SELECT 1",
                        dsn("?clientFoundRows=true&columnsWithAlias=true&compress=true"
                                + "&connectionAttributes=app:shop&rejectReadOnly=true&timeTruncate=1s")),
                1);
    }

    @Test
    void usesTlsAsTheDsnSays() {
        assertFailure(read("SELECT 1", dsn("?tls=true")), SOURCE).contains("not trusted");

        mysql.execute("ALTER USER " + name + " REQUIRE SSL");

        assertFailure(read("SELECT 1", dsn("")), CREDENTIAL).contains("refused the login");
        assertValue(read("SELECT 1", dsn("?tls=skip-verify")), 1);
        assertValue(read("SELECT 1", dsn("?tls=preferred")), 1);
    }

    @Test
    void leavesTheSessionAsTheServerSetsItUp() {
        assertValue(read("SELECT @@time_zone = @@global.time_zone", dsn("")), 1);
    }

    @Test
    void neverSendsALocalFile() {
        String load = "LOAD DATA LOCAL INFILE '" + Scratch.file("local.txt", "private\n") + "' INTO TABLE jobs";

        assertFailure(read(load, dsn("")), SOURCE).isNotBlank();

        assertValue(read("SELECT count(*) FROM jobs", dsn("")), 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "allowAllFiles=true",
                "allowLocalInfile=true",
                "socketFactory=java.lang.Object",
                "localSocket=x",
                "initSql=x",
                "tls=custom"
            })
    void refusesOptionsThatItDoesNotList(String option) {
        assertThat(refusal(TYPE, query("SELECT 1"), Map.of("connectionString", dsn("?" + option))))
                .contains(option.split("=", 2)[0])
                .doesNotContain(PASSWORD);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "u:secret-pw@unix(/no/such.sock)/db",
                "u:secret-pw@/db",
                "u:secret-pw@tcp(address=(localSocket=x))/db",
                "secret-pw"
            })
    void refusesAnythingButATcpAddress(String dsn) {
        assertThat(refusal(TYPE, query("SELECT 1"), Map.of("connectionString", dsn)))
                .doesNotContain("secret-pw");
    }

    @Test
    void noFieldCanCarryAnOption() {
        String tail = "?allowLocalInfile=true";
        mysql.execute("CREATE DATABASE `" + name + tail + "`", "GRANT ALL ON *.* TO " + name);

        assertThat(refusal(TYPE, with(parts("SELECT 1"), "host", "localhost" + tail), LOGIN))
                .contains("host");
        assertThat(refusal(TYPE, with(parts("SELECT 1"), "port", mysql.port() + tail), LOGIN))
                .contains("port");
        assertFailure(harness.read(TYPE, with(parts("SELECT 1"), "username", name + tail), LOGIN), CREDENTIAL)
                .isNotBlank();
        assertValue(
                harness.read(TYPE, with(parts("SELECT DATABASE() LIKE '%=true'"), "dbName", name + tail), LOGIN), 1);
    }

    @Test
    void refusesAHugeValueBeforeReadingIt() {
        assertFailure(read("SELECT REPEAT('x', 20000000)", dsn("")), SOURCE).doesNotContain("not a number");
    }

    @Test
    void namesWhatIsWrongWithAQuery() {
        assertFailure(read("SELECT count(*) FROM missing", dsn("")), SOURCE).contains("table that does not exist");
        assertFailure(read("SELECT 1; SELECT 'private'", dsn("")), SOURCE)
                .contains("syntax")
                .doesNotContain("private");
        assertFailure(read("SELECT count(*) FROM mysql.user", dsn("")), CREDENTIAL)
                .contains("privilege");
    }

    @Test
    void cancelsAQueryThatOutlivesItsDeadline() {
        // MySQL's SLEEP ends by itself when the client goes away. Real work does not.
        Map<String, String> slow = with(parts("SELECT BENCHMARK(100000000000, SHA2('x', 512))"), "timeout", "1s");

        assertFailure(harness.open(TYPE, slow, LOGIN).read(), SOURCE).contains("timed out");

        Await.eventually(() -> assertThat(sessions()).isZero());
    }

    @Test
    void fiveHundredTriggersShareAFewConnections() throws Exception {
        assertShared(n -> harness.open(TYPE, parts("SELECT " + n), LOGIN), this::sessions, Pool.SIZE);
    }

    @Test
    void connectsOnlyThroughTheGuard() {
        assertResolvedByTheGuardAlone(TYPE, parts("SELECT 5"), LOGIN, 5);
    }

    private Reading read(String query, String dsn) {
        return harness.read(TYPE, query(query), Map.of("connectionString", dsn));
    }

    private String dsn(String options) {
        return name + ":" + PASSWORD + "@tcp(localhost:" + mysql.port() + ")/" + name + options;
    }

    private static Map<String, String> query(String query) {
        return Map.of("query", query, "queryValue", "2", "timeout", "1m");
    }

    private Map<String, String> parts(String query) {
        return with(query(query), "host", "localhost", "port", "" + mysql.port(), "username", name, "dbName", name);
    }

    private int sessions() throws SQLException {
        try (var connection = mysql.connect();
                var rows = connection
                        .createStatement()
                        .executeQuery(
                                "SELECT count(*) FROM information_schema.processlist WHERE user = '" + name + "'")) {
            rows.next();
            return rows.getInt(1);
        }
    }
}
