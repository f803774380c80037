package dev.sluice.trigger.sql;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.azure.AzureTokens;
import dev.sluice.trigger.broker.Rules;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code postgresql} trigger. */
final class PostgresTrigger implements TriggerType<PostgresTrigger.Parameters> {
    record Parameters(
            @Param("A query that returns one number.") String query,

            @Param(value = "The value for each replica.", target = true) @Nullable
            BigDecimal targetQueryValue,

            @Param(value = "The trigger is active above this value.", otherwise = "0")
            BigDecimal activationTargetQueryValue,

            @Param(
                    value =
                            "A `postgresql://` URL or `keyword=value` pairs. It replaces host, port, userName, password, dbName and sslmode.",
                    from = {AUTH, ENV},
                    secret = true)
            @Nullable
            String connection,

            @Param(
                    value = "The server, or several separated by commas.",
                    from = {AUTH, METADATA})
            @Nullable
            String host,

            @Param(
                    value = "The port, or one for each host.",
                    from = {AUTH, METADATA},
                    otherwise = "5432")
            String port,

            @Param(
                    value = "The user.",
                    from = {AUTH, METADATA})
            @Nullable
            String userName,

            @Param(
                    value = "The user's password.",
                    from = {AUTH, ENV},
                    secret = true)
            @Nullable
            String password,

            @Param(
                    value = "The database.",
                    from = {AUTH, METADATA})
            @Nullable
            String dbName,

            @Param(
                    value = "One of disable, allow, prefer, require, verify-ca and verify-full.",
                    from = {AUTH, METADATA},
                    otherwise = "prefer")
            String sslmode,

            @Param(
                    value = "How long a read may take before its query is cancelled. KEDA has no such limit.",
                    otherwise = "10s")
            Duration timeout,

            @Nullable PodIdentity identity) {

        Postgres database() {
            return Postgres.of(
                    connection != null
                            ? Libpq.parse(connection)
                            : Map.of(
                                    "host", Objects.toString(host, ""),
                                    "port", port,
                                    "user", Objects.toString(userName, ""),
                                    "password", Objects.toString(password, ""),
                                    "dbname", Objects.toString(dbName, ""),
                                    "sslmode", sslmode));
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("The number that a query returns from PostgreSQL.", "PostgreSQL")
                .note("A connection string may have these keywords and no others: "
                        + String.join(", ", Postgres.ACCEPTED)
                        + ". None may name a file or a Unix socket: sslrootcert takes only `system`, and certificates"
                        + " are verified against the JVM's trust store. `prefer-standby` takes any server.")
                .note("The session's time zone is the server's unless the connection string sets `timezone`."
                        + " NULL, no row and more than one column are failures.")
                .note(
                        "With the pod identity `azure-workload`, the password is a token. It goes to Azure Database for PostgreSQL"
                                + " under verify-full, or to a host that the administrator lists. This is tested with a stand-in for Entra ID.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        Rules.wholeOrParts(checks, "connection", "host", "userName", "dbName");
        if (p.connection != null) {
            Rules.parses(checks, "connection", p::database);
        } else if (p.host != null && p.userName != null && !checks.mayHave("connection")) {
            Rules.parses(checks, "host", p::database);
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.targetQueryValue, p.activationTargetQueryValue, Signal.Nature.METRIC);
    }

    @Override
    public Duration timeout(Parameters p) {
        return p.timeout;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        if (p.identity != null && AzureTokens.isWorkload(p.identity)) {
            return new AzurePostgres(p.database(), p.identity).open(p.query, context);
        }
        return Query.open(p.database(), p.query, context);
    }
}
