package dev.sluice.credentials;

import dev.sluice.cluster.Connection;
import dev.sluice.cluster.Referenced;
import dev.sluice.resource.SecretValue;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import java.util.Map;
import java.util.Optional;

/** Values from Secrets and ConfigMaps, each with words for where it came from. */
public record KeyedData(Referenced secrets, Referenced configMaps) {

    public static KeyedData of(Connection connection) {
        return new KeyedData(Referenced.secrets(connection), Referenced.configMaps(connection));
    }

    Credentials.Value require(String namespace, SecretValue value) {
        SecretValue.SecretKeyRef reference = value.valueFrom().secretKeyRef();
        return require(secrets, namespace, reference.name(), reference.key());
    }

    /** Fails, naming what is missing, unless the object has the key. */
    static Credentials.Value require(Referenced kind, String namespace, String name, String key) {
        String text = require(kind, namespace, name).get(key);
        if (text == null) {
            throw ReadException.credential(kind.kind() + " " + name + " has no key " + key);
        }
        return value(kind, name, key, text);
    }

    static Map<String, String> require(Referenced kind, String namespace, String name) {
        return kind.get(namespace, name)
                .orElseThrow(() -> ReadException.credential(
                        kind.kind() + " " + name + " does not exist in namespace " + namespace));
    }

    static Optional<Credentials.Value> find(Referenced kind, String namespace, String name, String key) {
        return kind.get(namespace, name).map(data -> data.get(key)).map(text -> value(kind, name, key, text));
    }

    private static Credentials.Value value(Referenced kind, String name, String key, String text) {
        return new Credentials.Value(text, kind.kind() + " " + name + ", key " + key);
    }
}
