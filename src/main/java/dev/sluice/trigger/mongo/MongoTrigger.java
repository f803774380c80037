package dev.sluice.trigger.mongo;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.net.Json;
import dev.sluice.net.Urls;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Rules;
import dev.sluice.trigger.broker.ServerUrl;
import dev.sluice.trigger.broker.TlsParameters;
import dev.sluice.trigger.broker.Toggle;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** The {@code mongodb} trigger. */
final class MongoTrigger implements TriggerType<MongoTrigger.Parameters> {
    record Parameters(
            @Param(
                    value = "The database. Without a connection string, the user logs in to it too.",
                    from = {AUTH, METADATA})
            String dbName,

            @Param("The collection.") String collection,

            @Param("Which documents to count, as a filter in Extended JSON.")
            String query,

            @Param(value = "The number of documents for each replica.", target = true) @Nullable
            BigDecimal queryValue,

            @Param(value = "The trigger is active above this number.", otherwise = "0")
            BigDecimal activationQueryValue,

            @Param(
                    value =
                            "A `mongodb://` or `mongodb+srv://` URL. It replaces scheme, host, port, username and password.",
                    from = {AUTH, METADATA, ENV},
                    secret = true)
            @Nullable
            String connectionString,

            @Param(
                    value = "mongodb or mongodb+srv.",
                    from = {AUTH, METADATA},
                    otherwise = "mongodb")
            String scheme,

            @Param(
                    value = "The server.",
                    from = {AUTH, METADATA})
            @Nullable
            String host,

            @Param(
                    value = "Its port. Not used with mongodb+srv.",
                    from = {AUTH, METADATA},
                    otherwise = "27017")
            String port,

            @Param(
                    value = "The user.",
                    from = {AUTH, METADATA})
            @Nullable
            String username,

            @Param(
                    value = "The user's password.",
                    from = {AUTH, METADATA, ENV},
                    secret = true)
            @Nullable
            String password,

            @Param(
                    value = "Whether to use TLS even if the connection string does not ask for it.",
                    from = AUTH,
                    otherwise = "disable")
            Toggle tls,

            TlsParameters certificates,

            @Param(value = "How long a read may take. KEDA always allows 10 s.", otherwise = "10s")
            Duration timeout) {

        MongoUrl url() {
            if (connectionString != null) {
                return MongoUrl.of(ServerUrl.parse(connectionString));
            }
            var server = Endpoint.of(Objects.toString(host, ""), port);
            String hosts = scheme.equals("mongodb+srv") ? server.host() : server.toString();
            return MongoUrl.of(new ServerUrl(scheme, username, password, hosts, Urls.encode(dbName), List.of()));
        }

        BsonDocument filter() {
            try {
                // The driver's parser has no limit on depth, and stops reading at the first complete document.
                Json.MAPPER.readTree(query);
                return BsonDocument.parse(query);
            } catch (RuntimeException _) {
                throw new IllegalArgumentException(
                        "expected one JSON object, at most 100 levels deep, such as {\"state\": \"waiting\"}");
            }
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("The number of documents that match a filter in a MongoDB collection.", "MongoDB")
                .note(
                        "A connection string may have these options, in any case, and no others: "
                                + String.join(", ", MongoUrl.ACCEPTED)
                                + ". Those about writes, pools, compression and timing have no"
                                + " effect. authMechanism is one of " + String.join(", ", MongoUrl.MECHANISMS)
                                + "; the others would log in as Sluice itself. Certificates come from ca, cert and key, never from a file.")
                .note("One member's address leads to the whole replica set, under the names that its members advertise."
                        + " `directConnection=true` reads from that member alone.")
                .note("The filter `{}` counts every document; KEDA refuses it.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        Rules.wholeOrParts(checks, "connectionString", "host", "username", "password");
        Rules.parses(checks, "query", p::filter);
        if (p.dbName.matches("(?s).*[/\\\\. \"\0].*")) {
            checks.invalid("dbName", "dbName may not contain / \\ . \" or a space");
        } else if (p.connectionString != null) {
            Rules.parses(checks, "connectionString", p::url);
        } else if (p.host != null && !checks.mayHave("connectionString")) {
            Rules.parses(checks, "host", p::url);
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.queryValue, p.activationQueryValue, Signal.Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return "mongodb-" + p.collection;
    }

    @Override
    public Duration timeout(Parameters p) {
        return p.timeout;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        MongoUrl url = p.url();
        BsonDocument filter = p.filter();
        var key = new MongoServer.Key(url, p.tls == Toggle.ENABLE, p.certificates.tls(url.insecure()));
        var server = context.clients()
                .lease(key, () -> new MongoServer(key, context.outbound().guard()));
        Source source = () -> Reading.of(server.get().count(p.dbName, p.collection, filter, p.timeout));
        return source.closing(server);
    }
}
