package dev.sluice.web.fleet;

import dev.sluice.resource.Annotations;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that a person asks for. Each is a change of annotations, which kubectl could make as well. */
public sealed interface Command {

    /** The annotations to set. A null value removes one. */
    Map<String, @Nullable String> annotations(Instant now);

    /** What history says the user did. */
    String description();

    /** Stops scaling, at the given size or wherever it is now. */
    record Pause(@Nullable Integer replicas) implements Command {
        @Override
        public Map<String, @Nullable String> annotations(Instant now) {
            Map<String, @Nullable String> annotations = new HashMap<>();
            annotations.put(Annotations.PAUSED, replicas == null ? "true" : null);
            annotations.put(Annotations.PAUSED_REPLICAS, replicas == null ? null : replicas.toString());
            return annotations;
        }

        @Override
        public String description() {
            return replicas == null ? "paused" : "paused at " + replicas;
        }
    }

    /** Lifts every kind of pause. */
    record Resume() implements Command {
        @Override
        public Map<String, @Nullable String> annotations(Instant now) {
            Map<String, @Nullable String> annotations = new HashMap<>();
            annotations.put(Annotations.PAUSED, null);
            annotations.put(Annotations.PAUSED_REPLICAS, null);
            annotations.put(Annotations.PAUSED_SCALE_IN, null);
            annotations.put(Annotations.PAUSED_SCALE_OUT, null);
            return annotations;
        }

        @Override
        public String description() {
            return "resumed";
        }
    }

    /** Any change of an annotation causes a read, on whichever replica scales the resource. */
    record ReadNow() implements Command {
        @Override
        public Map<String, @Nullable String> annotations(Instant now) {
            return Map.of(Annotations.READ_NOW, now.toString());
        }

        @Override
        public String description() {
            return "asked for a read";
        }
    }
}
