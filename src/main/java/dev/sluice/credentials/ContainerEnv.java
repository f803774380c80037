package dev.sluice.credentials;

import dev.sluice.cluster.Json;
import dev.sluice.cluster.Referenced;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A container's environment, as the kubelet would build it. Only the variable asked for is resolved, so a missing Secret
 * that some other variable needs fails no trigger.
 */
final class ContainerEnv {

    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^()]*)\\)");

    /** Variables that each repeat the one before would otherwise double in size and work at every step. */
    private static final int MOST_REFERENCES = 200;

    private static final int LONGEST_VALUE = 1 << 20;

    private final KeyedData data;
    private final String namespace;
    private final JsonNode container;
    private int references;

    /** With no name, takes the first container. */
    ContainerEnv(KeyedData data, String namespace, JsonNode podSpec, @Nullable String containerName) {
        this.data = data;
        this.namespace = namespace;
        boolean named = containerName != null && !containerName.isEmpty();
        container = podSpec.path("containers")
                .valueStream()
                .filter(each -> !named || Json.text(each, "name").equals(containerName))
                .findFirst()
                .orElseThrow(() -> ReadException.credential("the pod template has no container "
                        + (named ? "named " + containerName : "to take variables from")));
    }

    Optional<Credentials.Value> get(String name) {
        return get(name, container.path("env").size());
    }

    /** A later entry overrides an earlier one, and a value can refer only to the entries before its own. */
    private Optional<Credentials.Value> get(String name, int before) {
        for (int i = before - 1; i >= 0; i--) {
            JsonNode entry = container.path("env").path(i);
            if (Json.text(entry, "name").equals(name)) {
                Optional<Credentials.Value> value = entry.has("valueFrom")
                        ? referred(name, entry.path("valueFrom"))
                        : Optional.of(new Credentials.Value(
                                expand(name, Json.text(entry, "value"), i),
                                "variable " + name + " of container " + Json.text(container, "name")));
                if (value.isPresent()) {
                    return value;
                }
            }
        }
        return imported(name);
    }

    private Optional<Credentials.Value> referred(String name, JsonNode from) {
        boolean secret = from.has("secretKeyRef");
        JsonNode reference = from.path(secret ? "secretKeyRef" : "configMapKeyRef");
        if (reference.isMissingNode()) {
            return Optional.empty();
        }
        Referenced kind = secret ? data.secrets() : data.configMaps();
        String object = Json.text(reference, "name");
        String key = Json.text(reference, "key");
        return (isOptional(reference)
                        ? KeyedData.find(kind, namespace, object, key)
                        : Optional.of(KeyedData.require(kind, namespace, object, key)))
                .map(value -> through(name, value));
    }

    private Optional<Credentials.Value> imported(String name) {
        for (JsonNode source : container.path("envFrom").valueStream().toList().reversed()) {
            String prefix = Json.text(source, "prefix");
            boolean secret = source.has("secretRef");
            if (name.startsWith(prefix)) {
                Optional<Credentials.Value> value = KeyedData.find(
                        secret ? data.secrets() : data.configMaps(),
                        namespace,
                        Json.text(source.path(secret ? "secretRef" : "configMapRef"), "name"),
                        name.substring(prefix.length()));
                if (value.isPresent()) {
                    return value.map(found -> through(name, found));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isOptional(JsonNode reference) {
        return reference.path("optional").asBoolean(false);
    }

    private static Credentials.Value through(String variable, Credentials.Value value) {
        return new Credentials.Value(value.text(), "variable " + variable + ", from " + value.origin());
    }

    private String expand(String name, String text, int position) {
        Matcher reference = REFERENCE.matcher(text);
        StringBuilder expanded = new StringBuilder();
        while (reference.find()) {
            if (++references > MOST_REFERENCES || expanded.length() > LONGEST_VALUE) {
                throw ReadException.invalid(
                        "variable " + name + " expands to more than " + MOST_REFERENCES + " references or 1 MiB");
            }
            String replacement = reference.group(1) == null
                    ? "$"
                    : get(reference.group(1), position)
                            .map(Credentials.Value::text)
                            .orElse(reference.group());
            reference.appendReplacement(expanded, Matcher.quoteReplacement(replacement));
        }
        return reference.appendTail(expanded).toString();
    }
}
