package dev.sluice.cluster;

import tools.jackson.databind.JsonNode;

/** Why Kubernetes says that something is stuck or has failed. */
record Cause(String reason, String message) {

    private static final int LONGEST = 300;

    /** From an object with {@code reason} and {@code message} fields, such as a condition or a container's state. */
    static Cause of(JsonNode state, String otherwise) {
        String message = Json.text(state, "message");
        return new Cause(
                state.path("reason").asString(otherwise).intern(),
                message.length() > LONGEST ? message.substring(0, LONGEST) + "…" : message);
    }
}
