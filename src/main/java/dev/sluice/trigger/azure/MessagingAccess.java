package dev.sluice.trigger.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.net.Urls;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The address of a Service Bus or Event Hubs namespace, and the proof that Sluice may read it. */
final class MessagingAccess implements AutoCloseable {
    private static final Pattern HOSTS = Pattern.compile("[^.]+\\.servicebus\\.[^.]+\\.[^.]+");
    private static final Duration SIGNATURE_LIFE = Duration.ofHours(1);

    /** Scheme http means an emulator, which speaks no TLS. The port is the connection string's, if it has one. */
    final URI address;

    /** The one entity that a connection string is limited to. */
    final @Nullable String entityPath;

    private final @Nullable AccessToken ownToken;
    private final UnaryOperator<String> signer;

    MessagingAccess(
            URI address, @Nullable String entityPath, @Nullable AccessToken ownToken, UnaryOperator<String> signer) {
        this.address = address;
        this.entityPath = entityPath;
        this.ownToken = ownToken;
        this.signer = signer;
    }

    static MessagingAccess of(String connectionString, Clock clock) {
        var connection = new ConnectionString("connection", connectionString);
        String scheme = Boolean.parseBoolean(connection.get("UseDevelopmentEmulator")) ? "http://" : "https://";
        URI address = connection.url(scheme + connection.required("Endpoint").replaceAll("^\\w+://|/+$", ""));
        String entityPath = connection.get("EntityPath");
        String signature = connection.get("SharedAccessSignature");
        if (signature != null) {
            return new MessagingAccess(address, entityPath, null, _ -> signature);
        }
        String name = Urls.encode(connection.required("SharedAccessKeyName"));
        byte[] key = connection.required("SharedAccessKey").getBytes(UTF_8);
        return new MessagingAccess(address, entityPath, null, resource -> {
            String audience = Urls.encode(resource);
            long expiry = clock.instant().plus(SIGNATURE_LIFE).getEpochSecond();
            return "SharedAccessSignature sr=" + audience + "&sig="
                    + Urls.encode(ConnectionString.sign(key, audience + "\n" + expiry)) + "&se=" + expiry + "&skn="
                    + name;
        });
    }

    static MessagingAccess of(
            URI address, PodIdentity identity, AzureCloud cloud, String resource, TriggerContext context)
            throws Exception {
        OwnIdentity.permit(context.outbound(), address, HOSTS);
        return new MessagingAccess(
                address, null, AzureTokens.workload(identity, cloud, resource, context), UnaryOperator.identity());
    }

    boolean isOwnIdentity() {
        return ownToken != null;
    }

    /** A shared access signature for the resource, or Sluice's own token. */
    String token(String resource) throws IOException {
        return ownToken == null ? signer.apply(resource) : ownToken.get();
    }

    @Override
    public void close() {
        if (ownToken != null) {
            ownToken.close();
        }
    }
}
