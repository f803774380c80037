package dev.sluice.policy;

import static java.util.Objects.requireNonNull;

import dev.sluice.resource.Crds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The schemas that an API server applies to the four kinds, read from the shipped CRDs when first needed. */
final class Schemas {

    /** A CRD cannot describe metadata: the API server knows it by itself. */
    static final Node METADATA = parse("""
            type: object
            properties:
              name:
                type: string
                maxLength: 253
                pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                description: Lower-case letters, digits, hyphens and dots, with a letter or digit at each end.
              namespace:
                type: string
                maxLength: 63
                pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$'
                description: Lower-case letters, digits and hyphens, with a letter or digit at each end.
              labels:
                type: object
                additionalProperties:
                  type: string
                  maxLength: 63
                  pattern: '^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$'
                  description: Letters, digits, hyphens, underscores and dots, with a letter or digit at each end.
              annotations: {type: object, additionalProperties: {type: string}}
              generateName: {type: string}
              uid: {type: string}
              resourceVersion: {type: string}
              selfLink: {type: string}
              creationTimestamp: {type: string}
              deletionTimestamp: {type: string}
              generation: {type: integer}
              deletionGracePeriodSeconds: {type: integer}
              finalizers: {type: array, items: {type: string}}
              ownerReferences: {}
              managedFields: {}
            """);

    private static final Map<Class<?>, Node> SPECS = new ConcurrentHashMap<>();

    private Schemas() {}

    static Node spec(Class<?> kind) {
        return SPECS.computeIfAbsent(kind, _ -> {
            Node version =
                    at(parse(Crds.yaml(kind)), "spec", "versions").items().getFirst();
            return at(version, "schema", "openAPIV3Schema", "properties", "spec");
        });
    }

    private static Node parse(String text) {
        List<Node> documents = new ArrayList<>();
        YamlReader.read(text, documents::add);
        return documents.getFirst();
    }

    private static Node at(Node node, String... keys) {
        for (String key : keys) {
            node = requireNonNull(node.get(key), key);
        }
        return node;
    }
}
