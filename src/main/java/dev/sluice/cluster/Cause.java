package dev.sluice.cluster;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Why Kubernetes says that something is stuck or has failed. */
record Cause(String reason, String message) {

    private static final int LONGEST = 300;

    /** From an object with {@code reason} and {@code message} fields, such as a condition or a container's state. */
    static Cause of(JsonNode state, String otherwise) {
        return new Cause(state.path("reason").asString(otherwise).intern(), Json.text(state, "message"));
    }

    /** The message as users may see it, if there is one. It is cut last, since half a value would not be recognised. */
    @Nullable
    String detail(EnvValues hidden) {
        if (message.isEmpty()) {
            return null;
        }
        String shown = hidden.hideIn(message);
        return shown.length() > LONGEST ? shown.substring(0, LONGEST) + "…" : shown;
    }
}
