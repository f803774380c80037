package dev.sluice.trigger;

import dev.sluice.trigger.Declared.Shape;
import dev.sluice.trigger.Problem.Kind;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reports the keys that a trigger does not read: unsupported, needless, misplaced or misspelt. */
final class KeyReview {

    private KeyReview() {}

    static void review(
            Shape shape,
            About about,
            Map<String, String> metadata,
            @Nullable Credentials credentials,
            List<Problem> problems) {
        new TreeMap<>(metadata).forEach((key, value) -> {
            if (shape.keys().contains(key) || value == null || value.isBlank()) {
                return;
            }
            String name = key.endsWith("FromEnv") ? key.substring(0, key.length() - "FromEnv".length()) : key;
            String instead =
                    about.unsupported().getOrDefault(key, about.unsupported().get(name));
            String why = about.ignored().getOrDefault(key, about.ignored().get(name));
            if (instead != null) {
                problems.add(unsupported(key, "metadata." + key, instead));
            } else if (why != null) {
                problems.add(new Problem(
                        Kind.ADVICE, "no-effect", "metadata." + key, key + " has no effect: " + why, "remove it"));
            } else if (!shape.components().contains(AllMetadata.class)) {
                problems.add(unknown(shape, key, name));
            }
        });
        if (credentials != null) {
            about.unsupported().forEach((key, instead) -> {
                Credentials.Value value = credentials.auth().get(key);
                if (value != null && !value.text().isBlank()) {
                    problems.add(unsupported(key, "authenticationRef", instead));
                }
            });
        }
    }

    private static Problem unsupported(String key, String field, String instead) {
        return new Problem(Kind.INVALID, "unsupported-parameter", field, key + " is not supported", instead);
    }

    private static Problem unknown(Shape shape, String key, String name) {
        for (Declared declared : shape.all()) {
            if (declared.names().contains(name)) {
                String fix = declared.places().contains(Param.Place.AUTH)
                        ? "pass " + name + " through a TriggerAuthentication"
                        : "set "
                                + (declared.envKeys().isEmpty()
                                        ? name
                                        : declared.envKeys().getFirst()) + " instead";
                return new Problem(
                        Kind.ADVICE,
                        declared.param().secret() && key.equals(name) ? "inline-secret" : "unknown-key",
                        "metadata." + key,
                        key + " is not read from the metadata, so it is ignored",
                        fix);
            }
        }
        return new Problem(
                Kind.ADVICE,
                "unknown-key",
                "metadata." + key,
                key + " is not a parameter of this trigger, so it is ignored",
                Nearest.to(key, shape.keys())
                        .map(near -> "did you mean " + near + "?")
                        .orElse(null));
    }
}
