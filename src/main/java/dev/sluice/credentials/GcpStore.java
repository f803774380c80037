package dev.sluice.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.net.Request;
import dev.sluice.resource.GcpSecretManager;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.cloud.Renewed.Held;
import dev.sluice.trigger.gcp.GcpLogin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Google Cloud Secret Manager, in the project of whoever logs in. */
final class GcpStore implements Store {

    private static final String ENDPOINT = "CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER";

    private final List<GcpSecretManager.Secret> secrets;
    private final TriggerContext context;
    private final Request service;
    private final GcpLogin login;
    private @Nullable String project;

    /** @param key a service account's; null for Sluice's own identity */
    GcpStore(GcpSecretManager spec, @Nullable String key, TriggerContext context) throws Exception {
        secrets = spec.secrets();
        this.context = context;
        service = Request.get(Fields.url(
                ENDPOINT,
                requireNonNullElse(
                        OwnIdentity.variable(context.environment(), ENDPOINT),
                        "https://secretmanager.googleapis.com")));
        login = key == null
                ? GcpLogin.own(GcpLogin.CLOUD_PLATFORM, context)
                : GcpLogin.ofKey(key, GcpLogin.CLOUD_PLATFORM, context);
    }

    @Override
    public Held<Map<String, Credentials.Value>> fetch() throws Exception {
        if (project == null) {
            project = Fields.segment("the credentials' project", login.project());
        }
        Map<String, Credentials.Value> values = new HashMap<>();
        for (GcpSecretManager.Secret secret : secrets) {
            String version = requireNonNullElse(Fields.given(secret.version()), "latest");
            Request request = service.path("/v1/projects" + project + "/secrets" + Fields.segment("id", secret.id())
                            + "/versions" + Fields.segment("version", version) + ":access")
                    .bearer(login.token());
            String origin = "Google secret " + secret.id() + ", version " + version;
            byte[] data = checked(Store.read(request, origin, context).path("payload"), origin);
            values.put(secret.parameter(), new Credentials.Value(new String(data, UTF_8), origin));
        }
        return Store.rotating(Map.copyOf(values), context.clock().instant());
    }

    private static byte[] checked(JsonNode payload, String origin) {
        byte[] data = payload.path("data").binaryValue();
        var checksum = new CRC32C();
        checksum.update(data);
        if (payload.has("dataCrc32c") && payload.path("dataCrc32c").asLong() != checksum.getValue()) {
            throw ReadException.source(origin + " does not match its checksum");
        }
        return data;
    }

    @Override
    public void close() {
        login.close();
    }
}
