package dev.sluice.credentials;

import dev.sluice.net.Response;
import dev.sluice.resource.HashiCorpVault;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** HashiCorp Vault's key-value stores, leased secrets and certificates. */
final class VaultStore implements Store {

    /** Entries with equal queries share one answer, which is what makes a certificate and its key belong together. */
    private record Query(String path, @Nullable Map<String, String> certificate) {}

    /** @param lease its ID; empty for a certificate that has none */
    private record Issued(Held<JsonNode> data, String lease) {}

    private final List<HashiCorpVault.Secret> secrets;
    private final VaultSession session;
    private final Clock clock;

    /** Certificates and leases. Asking again would make new ones, so they are kept for as long as they last. */
    private final Map<Query, Issued> issued = new ConcurrentHashMap<>();

    VaultStore(List<HashiCorpVault.Secret> secrets, VaultSession session, Clock clock) {
        this.secrets = secrets;
        this.session = session;
        this.clock = clock;
    }

    @Override
    public Held<Map<String, Credentials.Value>> fetch() throws IOException {
        Map<Query, Held<JsonNode>> answers = new HashMap<>();
        Map<String, Credentials.Value> values = new HashMap<>();
        for (HashiCorpVault.Secret secret : secrets) {
            Query query = query(secret);
            Held<JsonNode> answer = answers.get(query);
            if (answer == null) {
                answer = answer(query, secret.path());
                answers.put(query, answer);
            }
            values.put(
                    secret.parameter(),
                    new Credentials.Value(
                            value(secret, answer.value()), "Vault path " + secret.path() + ", key " + secret.key()));
        }
        Held<Map<String, Credentials.Value>> all = Store.rotating(Map.copyOf(values), clock.instant());
        for (Held<JsonNode> answer : answers.values()) {
            all = noLongerThan(answer, all);
        }
        // A token that is not renewed in time is lost for good.
        return new Held<>(all.value(), earlier(all.renewAt(), session.token().renewAt()), all.expiresAt());
    }

    private static Query query(HashiCorpVault.Secret secret) {
        String path = Fields.path("path", secret.path());
        if (!"pki".equals(secret.type())) {
            return new Query(path, null);
        }
        // This is the one write that a manifest can cause, so it may go nowhere else.
        if (!path.matches(".+/issue/[^/]+")) {
            throw ReadException.invalid("the path of a pki secret must end in issue/ROLE");
        }
        Map<String, @Nullable String> fields = new HashMap<>();
        HashiCorpVault.PkiData wanted = secret.pkiData();
        if (wanted != null) {
            fields.put("common_name", wanted.commonName());
            fields.put("alt_names", wanted.altNames());
            fields.put("ip_sans", wanted.ipSans());
            fields.put("uri_sans", wanted.uriSans());
            fields.put("other_sans", wanted.otherSans());
            fields.put("ttl", wanted.ttl());
            fields.put("format", wanted.format());
        }
        Map<String, String> certificate = new HashMap<>();
        fields.forEach((name, value) -> {
            String text = Fields.given(value);
            if (text != null) {
                certificate.put(name, text);
            }
        });
        return new Query(path, certificate);
    }

    private Held<JsonNode> answer(Query query, String path) throws IOException {
        Instant now = clock.instant();
        Issued kept = issued.get(query);
        if (kept != null && now.isBefore(kept.data.renewAt()) && !isRevoked(kept.lease)) {
            return kept.data;
        }
        Response response = session.call(query.path, query.certificate);
        switch (response.status()) {
            case 200 -> {}
            case 404 -> throw ReadException.credential("Vault has nothing at " + path);
            case 403 -> throw response.failure("the token has expired, or its policies do not allow " + path);
            case 400 -> throw response.failure("Vault does not accept the request for " + path);
            default -> throw response.failure("");
        }
        JsonNode answer = response.json();
        JsonNode data = answer.path("data");
        String lease = answer.path("lease_id").asString("");
        Held<JsonNode> held;
        if (query.certificate != null) {
            held = Held.credential(
                    data, now, Instant.ofEpochSecond(data.path("expiration").asLong()));
        } else if (!lease.isEmpty()) {
            // Vault revokes a lease together with the token that took it.
            held = noLongerThan(
                    session.token(),
                    Held.credential(
                            data,
                            now,
                            now.plusSeconds(answer.path("lease_duration").asInt())));
        } else {
            return Store.rotating(data, now);
        }
        issued.put(query, new Issued(held, lease));
        return held;
    }

    /** Only Vault's own word counts: a lease outlives an outage, and a policy that forbids the question. */
    private boolean isRevoked(String lease) {
        if (lease.isEmpty()) {
            return false;
        }
        try {
            Response response = session.call("/sys/leases/lookup", Map.of("lease_id", lease));
            return response.status() == 400 && response.text().contains("invalid lease");
        } catch (IOException _) {
            return false;
        }
    }

    private String value(HashiCorpVault.Secret secret, JsonNode data) throws IOException {
        String type = Fields.given(secret.type());
        boolean versioned = type == null ? data.path("data").isObject() : type.equals("secretV2");
        JsonNode keys = versioned ? data.path("data") : data;
        String value = "pki".equals(type) && keys.path(secret.key()).isArray()
                ? keys.path(secret.key()).valueStream().map(JsonNode::asString).collect(Collectors.joining("\n"))
                : Fields.text(keys, secret.key(), "Vault path " + secret.path());
        // Every token may look itself up, and a trigger would send the answer wherever its manifest says.
        if (value.equals(session.token().value())) {
            throw ReadException.invalid("the Vault token itself is never given to a trigger");
        }
        return value;
    }

    private static <T> Held<T> noLongerThan(Held<?> limit, Held<T> held) {
        return new Held<>(
                held.value(), earlier(held.renewAt(), limit.renewAt()), earlier(held.expiresAt(), limit.expiresAt()));
    }

    private static Instant earlier(Instant one, Instant other) {
        return Collections.min(List.of(one, other));
    }
}
