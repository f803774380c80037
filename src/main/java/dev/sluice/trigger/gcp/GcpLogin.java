package dev.sluice.trigger.gcp;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.net.Json;
import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.cloud.Renewed;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Access tokens for Google Cloud, from a key that the manifest's author supplied or from Sluice's own identity. */
public final class GcpLogin implements AutoCloseable {
    public static final String MONITORING = "https://www.googleapis.com/auth/monitoring.read";
    public static final String CLOUD_PLATFORM = "https://www.googleapis.com/auth/cloud-platform";

    private static final Pattern GOOGLE_HOSTS = Pattern.compile("[a-z]+\\.googleapis\\.com");

    /** Every address that Google has written into a key. */
    private static final Set<String> TOKEN_URIS = Set.of(
            "https://oauth2.googleapis.com/token",
            "https://accounts.google.com/o/oauth2/token",
            "https://www.googleapis.com/oauth2/v4/token");

    /** @param key null for Sluice's own identity */
    private record Key(@Nullable String key, String scope) {}

    private final Outbound outbound;
    private final AccessToken token;
    private final boolean own;
    private final Callable<String> project;

    private GcpLogin(TriggerContext context, Key key, Renewed.Fetch<String> fetch, Callable<String> project)
            throws Exception {
        this.outbound = context.outbound();
        this.token = new AccessToken(context, key, fetch);
        this.own = key.key() == null;
        this.project = project;
    }

    /**
     * Only a service account's key is taken. Google's other credential files say which local file, program or URL holds
     * the real credential, and that is not for a manifest to choose.
     */
    public static GcpLogin ofKey(String json, String scope, TriggerContext context) throws Exception {
        var file = new GcpCredentialFile(json);
        if (!file.isServiceAccount()) {
            throw ReadException.credential("the Google credentials must be a key of type service_account");
        }
        URI tokenUri = file.tokenUri();
        if (!TOKEN_URIS.contains(tokenUri.toString())
                && !context.outbound().listedForOwnIdentity(Urls.host(tokenUri))) {
            throw ReadException.credential(
                    "the Google key's token_uri is not Google's, and the administrator does not list its host");
        }
        return new GcpLogin(
                context, new Key(json, scope), () -> file.token(scope, context), () -> file.text("project_id"));
    }

    /** From the file that Sluice's GOOGLE_APPLICATION_CREDENTIALS names, or else from the node's metadata server. */
    public static GcpLogin own(String scope, TriggerContext context) throws Exception {
        String path = OwnIdentity.variable(context.environment(), "GOOGLE_APPLICATION_CREDENTIALS");
        Renewed.Fetch<String> fetch = () -> path != null
                ? new GcpCredentialFile(OwnIdentity.file(path)).token(scope, context)
                : AccessToken.read(
                        Json.MAPPER.readTree(metadata(
                                "instance/service-accounts/default/token?scopes=" + Urls.encode(scope), context)),
                        context.clock());
        return new GcpLogin(context, new Key(null, scope), fetch, () -> {
            String stated = OwnIdentity.variable(context.environment(), "CLOUDSDK_CORE_PROJECT");
            if (stated != null) {
                return stated;
            }
            return path != null
                    ? new GcpCredentialFile(OwnIdentity.file(path)).text("project_id")
                    : metadata("project/project-id", context).strip();
        });
    }

    /** For a request to an address that a manifest had no say in. */
    public String token() throws IOException {
        return token.get();
    }

    /** For a request to an address that a manifest chose. */
    public Request authorize(Request request) throws IOException {
        return (own ? OwnIdentity.pinned(outbound, request, GOOGLE_HOSTS) : request).bearer(token.get());
    }

    /** The project that the credentials belong to. It may take a request, so ask once. */
    public String project() throws Exception {
        return project.call();
    }

    @Override
    public void close() {
        token.close();
    }

    private static String metadata(String path, TriggerContext context) throws IOException {
        String host = OwnIdentity.variable(context.environment(), "GCE_METADATA_HOST");
        if (host == null && !OwnIdentity.inPod(context.environment())) {
            throw ReadException.credential("Sluice has no Google identity of its own: it runs outside a pod, and"
                    + " GOOGLE_APPLICATION_CREDENTIALS is not set");
        }
        return OwnIdentity.askNode(
                context.outbound(),
                "GET",
                "http://" + requireNonNullElse(host, "169.254.169.254") + "/computeMetadata/v1/" + path,
                Map.of("Metadata-Flavor", "Google"));
    }
}
