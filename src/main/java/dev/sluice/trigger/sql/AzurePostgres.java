package dev.sluice.trigger.sql;

import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.azure.AzureCloud;
import dev.sluice.trigger.azure.AzureTokens;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.cloud.AccessToken;
import java.util.regex.Pattern;

/** A database that takes an Entra ID token of Sluice's own as the password. Triggers with equal values share connections. */
record AzurePostgres(Postgres database, PodIdentity identity) {
    private static final String RESOURCE = "https://ossrdbms-aad.database.windows.net";
    private static final Pattern SERVICE_HOSTS = Pattern.compile("(?i).+\\.postgres\\.database\\.[a-z]+\\.[a-z]+");

    Source open(String sql, TriggerContext context) throws Exception {
        boolean listed = true;
        for (Endpoint server : database.servers()) {
            if (!context.outbound().listedForOwnIdentity(server.host())) {
                listed = false;
                if (!context.outbound().trustedForOwnIdentity(server.host())
                        || !SERVICE_HOSTS.matcher(server.host()).matches()) {
                    throw ReadException.invalid("Sluice's own identity is not sent to " + server.host()
                            + ": it is not Azure Database for PostgreSQL, and the administrator does not list it");
                }
            }
        }
        // The name vouches for the server only if its certificate is checked, whatever the manifest says.
        Postgres secured = listed ? database : database.with("sslmode", "verify-full");
        AccessToken token = AzureTokens.workload(identity, AzureCloud.PUBLIC, RESOURCE, context);
        var guard = context.outbound().guard();
        return Query.open(
                        this,
                        secured,
                        server -> secured.with("password", token.get()).connect(server, guard),
                        sql,
                        context)
                .closing(token);
    }
}
