package dev.sluice.cluster;

import com.github.benmanes.caffeine.cache.Interner;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The inline env values of a Job's containers. Validation and admission rules can quote them, and they may be secrets.
 *
 * @param values longest first, so that one which contains another is hidden whole
 */
record EnvValues(List<String> values) {

    /** Shorter values, such as 1 or off, are no secrets, and hiding them would garble a message. */
    private static final int SHORTEST_HIDDEN = 4;

    /** The thousands of Jobs from one template share one copy. */
    private static final Interner<EnvValues> KNOWN = Interner.newWeakInterner();

    static EnvValues of(JsonNode job) {
        JsonNode pod = job.path("spec").path("template").path("spec");
        return KNOWN.intern(new EnvValues(Stream.of("containers", "initContainers")
                .flatMap(list -> pod.path(list).valueStream())
                .flatMap(container -> container.path("env").valueStream())
                .map(variable -> Json.text(variable, "value"))
                .filter(value -> value.length() >= SHORTEST_HIDDEN)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()));
    }

    String hideIn(String message) {
        String shown = message;
        for (String value : values) {
            shown = shown.replace(escaped(value), "***").replace(value, "***");
        }
        return shown;
    }

    /** As it reads between the quotes of a message. */
    private static String escaped(String value) {
        String quoted = Json.MAPPER.writeValueAsString(value);
        return quoted.substring(1, quoted.length() - 1);
    }

    @Override
    public String toString() {
        return values.size() + " env values";
    }
}
