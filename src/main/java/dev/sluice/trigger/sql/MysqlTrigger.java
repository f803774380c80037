package dev.sluice.trigger.sql;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Rules;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code mysql} trigger. */
final class MysqlTrigger implements TriggerType<MysqlTrigger.Parameters> {
    record Parameters(
            @Param("A query that returns one number.") String query,

            @Param(value = "The value for each replica.", target = true) @Nullable
            BigDecimal queryValue,

            @Param(value = "The trigger is active above this value.", otherwise = "0")
            BigDecimal activationQueryValue,

            @Param(
                    value =
                            "`user:password@tcp(host:port)/database`, or a `mysql://` URL. It replaces host, port, username, password and dbName.",
                    from = {AUTH, ENV},
                    secret = true)
            @Nullable
            String connectionString,

            @Param(
                    value = "The server.",
                    from = {METADATA, AUTH})
            @Nullable
            String host,

            @Param(
                    value = "Its port.",
                    from = {METADATA, AUTH},
                    otherwise = "3306")
            String port,

            @Param(
                    value = "The user.",
                    from = {METADATA, AUTH, ENV})
            @Nullable
            String username,

            @Param(
                    value = "The user's password.",
                    from = {AUTH, ENV},
                    secret = true)
            @Nullable
            String password,

            @Param(
                    value = "The database.",
                    from = {METADATA, AUTH})
            @Nullable
            String dbName,

            @Param(
                    value = "How long a read may take before its query is cancelled. KEDA has no such limit.",
                    otherwise = "10s")
            Duration timeout) {

        Mysql database() {
            return connectionString != null
                    ? Mysql.parse(connectionString)
                    : new Mysql(
                            Endpoint.of(Objects.toString(host, ""), port),
                            Objects.toString(username, ""),
                            Objects.toString(password, ""),
                            Objects.toString(dbName, ""),
                            Mysql.Security.NONE);
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("The number that a query returns from MySQL.", "MySQL")
                .ignored("metricName", "KEDA overwrites it too")
                .note("A connection string may have these options and no others: " + String.join(", ", Mysql.ACCEPTED)
                        + ". Only `tls` (true, false, skip-verify or preferred) has an effect. Unix sockets and"
                        + " `LOAD DATA LOCAL` are refused. NULL, no row and more than one column are failures.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        Rules.wholeOrParts(checks, "connectionString", "host", "username");
        if (p.connectionString != null) {
            Rules.parses(checks, "connectionString", p::database);
        } else if (p.host != null && p.username != null && !checks.mayHave("connectionString")) {
            Rules.parses(checks, "host", p::database);
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.queryValue, p.activationQueryValue, Signal.Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return p.dbName == null ? "mysql" : "mysql-" + p.dbName;
    }

    @Override
    public Duration timeout(Parameters p) {
        return p.timeout;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        return Query.open(p.database(), p.query, context);
    }
}
