package dev.sluice.trigger;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that a trigger gets from outside its metadata.
 *
 * @param auth its TriggerAuthentication's parameters
 * @param env the container's variables, by name; those that {@link Triggers#variables} lists are enough
 */
public record Credentials(
        Map<String, Value> auth,
        Map<String, Value> env,
        @Nullable PodIdentity podIdentity) {

    public static final Credentials NONE = new Credentials(Map.of(), Map.of(), null);

    /** A text and where it came from, such as "Secret db, key password" */
    public record Value(String text, String origin) {
        @Override
        public String toString() {
            return origin;
        }
    }
}
