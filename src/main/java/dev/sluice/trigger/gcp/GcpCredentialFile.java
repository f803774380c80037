package dev.sluice.trigger.gcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.net.Json;
import dev.sluice.net.Pem;
import dev.sluice.net.Request;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.cloud.Renewed;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One of Google's JSON credential files, and its exchange for an access token. No message repeats any of it. */
final class GcpCredentialFile {
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final Duration ASSERTION_LIFE = Duration.ofMinutes(10);

    private final JsonNode file;

    GcpCredentialFile(String json) {
        try {
            file = Json.MAPPER.readTree(json.getBytes(UTF_8));
        } catch (JacksonException e) {
            throw ReadException.credential("the Google credentials are not JSON; pass the key file's whole content");
        }
    }

    boolean isServiceAccount() {
        return text("type").equals("service_account");
    }

    URI tokenUri() {
        return file.has("token_uri") ? url("token_uri") : URI.create("https://oauth2.googleapis.com/token");
    }

    String text(String field) {
        String value = file.path(field).asString("");
        if (value.isBlank()) {
            throw ReadException.credential("the Google credentials have no " + field);
        }
        return value;
    }

    Renewed.Held<String> token(String scope, TriggerContext context) throws IOException {
        if (!isServiceAccount()) {
            return federated(scope, context);
        }
        Request request = Request.of("POST", tokenUri())
                .form(Map.of(
                        "grant_type",
                        "urn:ietf:params:oauth:grant-type:jwt-bearer",
                        "assertion",
                        assertion(scope, context.clock().instant())));
        return AccessToken.grant(context.outbound(), context.clock(), request);
    }

    private String assertion(String scope, Instant now) throws IOException {
        var header = Map.of(
                "alg", "RS256", "typ", "JWT", "kid", file.path("private_key_id").asString(""));
        var claims = Map.of(
                "iss", text("client_email"),
                "scope", scope,
                "aud", tokenUri().toString(),
                "iat", now.getEpochSecond(),
                "exp", now.plus(ASSERTION_LIFE).getEpochSecond());
        String signed = BASE64.encodeToString(Json.MAPPER.writeValueAsBytes(header)) + "."
                + BASE64.encodeToString(Json.MAPPER.writeValueAsBytes(claims));
        try {
            Signature rsa = Signature.getInstance("SHA256withRSA");
            rsa.initSign(Pem.privateKey("private_key", text("private_key"), null));
            rsa.update(signed.getBytes(UTF_8));
            return signed + "." + BASE64.encodeToString(rsa.sign());
        } catch (GeneralSecurityException e) {
            throw ReadException.credential("the Google credentials' private_key is not an RSA key");
        }
    }

    /** Workload identity federation. It reads a local file, so it is only for the file that the administrator gave Sluice. */
    private Renewed.Held<String> federated(String scope, TriggerContext context) throws IOException {
        JsonNode source = file.path("credential_source");
        if (!text("type").equals("external_account")
                || !source.has("file")
                || !source.path("format").path("type").asString("text").equals("text")) {
            throw ReadException.credential(
                    "Sluice's GOOGLE_APPLICATION_CREDENTIALS must be a service_account key, or an"
                            + " external_account whose credential_source is a text file");
        }
        boolean impersonates = file.has("service_account_impersonation_url");
        Request exchange = Request.of("POST", url("token_url"))
                .form(Map.of(
                        "grant_type",
                        "urn:ietf:params:oauth:grant-type:token-exchange",
                        "requested_token_type",
                        "urn:ietf:params:oauth:token-type:access_token",
                        "audience",
                        text("audience"),
                        "scope",
                        impersonates ? GcpLogin.CLOUD_PLATFORM : scope,
                        "subject_token_type",
                        text("subject_token_type"),
                        "subject_token",
                        OwnIdentity.file(source.path("file").asString())));
        Renewed.Held<String> federated = AccessToken.grant(context.outbound(), context.clock(), exchange);
        if (!impersonates) {
            return federated;
        }
        Request impersonation = Request.post(
                        url("service_account_impersonation_url"),
                        "application/json",
                        Json.MAPPER.writeValueAsString(Map.of("scope", List.of(scope))))
                .bearer(federated.value());
        JsonNode answer =
                CloudRequests.send(context.outbound(), impersonation).ok().json();
        return Renewed.Held.credential(
                answer.required("accessToken").asString(),
                context.clock().instant(),
                Instant.parse(answer.required("expireTime").asString()));
    }

    private URI url(String field) {
        try {
            return Urls.parse(text(field));
        } catch (IllegalArgumentException e) {
            throw ReadException.credential("the Google credentials' " + field + " " + e.getMessage());
        }
    }
}
