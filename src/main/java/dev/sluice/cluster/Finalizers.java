package dev.sluice.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adds and releases KEDA's finalizer. Sluice uses the same name where deletion has work to do, so that either controller
 * can finish what the other began.
 */
public final class Finalizers {

    public static final String NAME = "finalizer.keda.sh";

    private static final int ATTEMPTS = 3;

    private Finalizers() {}

    static List<String> of(JsonNode object) {
        return object.path("metadata")
                .path("finalizers")
                .valueStream()
                .map(JsonNode::asString)
                .collect(Collectors.toUnmodifiableList());
    }

    /** Reads the list afresh and writes it on that version, so that no other controller's finalizer is lost. */
    public static void set(Api api, String path, String uid, boolean present) {
        for (int attempt = 1; ; attempt++) {
            try {
                setOnce(api, path, uid, present);
                return;
            } catch (ApiException e) {
                // Sluice's own status write, which runs behind the cycle, is enough to conflict.
                if (!e.conflict() || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static void setOnce(Api api, String path, String uid, boolean present) {
        api.find(path).ifPresent(object -> {
            List<String> finalizers = new ArrayList<>(of(object));
            if (Json.text(object.path("metadata"), "uid").equals(uid) && finalizers.contains(NAME) != present) {
                if (present) {
                    finalizers.add(NAME);
                } else {
                    finalizers.remove(NAME);
                }
                ObjectNode patch = Json.object();
                patch.putObject("metadata")
                        .put("resourceVersion", Json.version(object))
                        .putPOJO("finalizers", finalizers);
                api.merge(path, patch);
            }
        });
    }
}
