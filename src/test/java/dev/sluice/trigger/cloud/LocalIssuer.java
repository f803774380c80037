package dev.sluice.trigger.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.net.Json;
import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Answers as the token endpoints of Microsoft Entra ID and Google do. */
public final class LocalIssuer {
    public static final String AZURE_TOKEN = "entra-access-token";
    public static final String GOOGLE_TOKEN = "google-access-token";
    public static final String SERVICE_ACCOUNT_TOKEN = "sluices-service-account-token";

    private static final KeyPair GOOGLE_KEY = keyPair();

    private LocalIssuer() {}

    /** A file that holds Sluice's projected service-account token. */
    public static String tokenFile() {
        return Scratch.file("token", SERVICE_ACCOUNT_TOKEN + "\n").toString();
    }

    /** Starts an Entra ID stand-in, and gives Sluice the variables that the workload identity webhook would. */
    public static StandIn entra(Harness harness) {
        StandIn entra = StandIn.http(LocalIssuer::entra);
        harness.identity(PodIdentity.of(PodIdentity.Provider.AZURE_WORKLOAD))
                .environment("AZURE_AUTHORITY_HOST", entra.url() + "/")
                .environment("AZURE_TENANT_ID", "home-tenant")
                .environment("AZURE_CLIENT_ID", "sluice-client")
                .environment("AZURE_FEDERATED_TOKEN_FILE", tokenFile());
        return entra;
    }

    public static Reply entra(Call call) {
        boolean proven = "application-secret".equals(call.form("client_secret"))
                || (SERVICE_ACCOUNT_TOKEN.equals(call.form("client_assertion"))
                        && "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
                                .equals(call.form("client_assertion_type")));
        if (!proven
                || !call.path().matches("/[^/]+/oauth2/v2.0/token")
                || !"client_credentials".equals(call.form("grant_type"))
                || call.form("client_id").equals("unfederated")) {
            return Reply.json(
                    401, "{\"error\":\"invalid_client\",\"error_description\":\"PRIVATE\",\"error_codes\":[700213]}");
        }
        return token(AZURE_TOKEN);
    }

    /** A service account's key file that {@link #google} accepts. */
    public static String googleKey(String tokenUri) {
        return googleKey(tokenUri, GOOGLE_KEY);
    }

    public static String revokedGoogleKey(String tokenUri) {
        return googleKey(tokenUri, keyPair());
    }

    private static String googleKey(String tokenUri, KeyPair pair) {
        String pem = "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(pair.getPrivate().getEncoded())
                + "\n-----END PRIVATE KEY-----\n";
        return Json.MAPPER.writeValueAsString(Map.of(
                "type", "service_account",
                "project_id", "shop-prod",
                "private_key_id", "key-1",
                "private_key", pem,
                "client_email", "reader@shop-prod.iam.test",
                "token_uri", tokenUri));
    }

    /** Checks a JWT assertion's signature and claims. */
    public static Reply google(Call call) throws GeneralSecurityException {
        String[] parts = call.form("assertion").split("\\.", -1);
        Signature rsa = Signature.getInstance("SHA256withRSA");
        rsa.initVerify(GOOGLE_KEY.getPublic());
        rsa.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        JsonNode claims = Json.MAPPER.readTree(Base64.getUrlDecoder().decode(parts[1]));
        long life = claims.path("exp").asLong() - claims.path("iat").asLong();
        boolean valid = rsa.verify(Base64.getUrlDecoder().decode(parts[2]))
                && "urn:ietf:params:oauth:grant-type:jwt-bearer".equals(call.form("grant_type"))
                && claims.path("aud").asString().equals("http://" + call.header("Host") + call.path())
                && claims.path("iss").asString().equals("reader@shop-prod.iam.test")
                && claims.path("scope").asString().startsWith("https://www.googleapis.com/auth/")
                && life > 0
                && life <= 3600;
        return valid
                ? token(GOOGLE_TOKEN)
                : Reply.json(400, "{\"error\":\"invalid_grant\",\"error_description\":\"PRIVATE\"}");
    }

    public static Reply token(String value) {
        return Reply.json("{\"token_type\":\"Bearer\",\"expires_in\":3599,\"access_token\":\"" + value + "\"}");
    }

    private static KeyPair keyPair() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
