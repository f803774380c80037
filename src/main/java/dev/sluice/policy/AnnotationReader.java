package dev.sluice.policy;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.resource.Annotations;
import dev.sluice.resource.KedaResource;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a resource's annotations, which no schema checks. */
final class AnnotationReader {

    static final List<String> OF_SCALED_OBJECTS = List.of(
            Annotations.PAUSED,
            Annotations.PAUSED_REPLICAS,
            Annotations.PAUSED_SCALE_IN,
            Annotations.PAUSED_SCALE_OUT,
            Annotations.FORCE_ACTIVATION,
            Annotations.TRANSFER_HPA_OWNERSHIP,
            Annotations.HPA_EXCLUDED_LABELS,
            Annotations.READ_NOW);
    static final List<String> OF_SCALED_JOBS = List.of(
            Annotations.PAUSED,
            Annotations.JOB_EXCLUDED_LABELS,
            Annotations.WITHDRAW_AFTER,
            Annotations.FALLBACK_JOBS,
            Annotations.FAILURE_THRESHOLD,
            Annotations.READ_NOW);

    private static final Set<String> FALSE_TO_KEDA = Set.of("0", "f", "F", "false", "False", "FALSE");
    private static final Set<String> FALSE = Set.of("0", "f", "false", "n", "no", "off");
    private static final Set<String> TRUE = Set.of("1", "t", "true", "y", "yes", "on");

    private final KedaResource<?, ?> resource;
    private final Findings findings;

    AnnotationReader(KedaResource<?, ?> resource, Findings findings) {
        this.resource = resource;
        this.findings = findings;
    }

    static String field(String name) {
        return "metadata.annotations." + name;
    }

    boolean flag(String name) {
        String value = resource.annotation(name);
        if (value == null || FALSE_TO_KEDA.contains(value)) {
            return false;
        }
        String word = value.strip().toLowerCase(Locale.ROOT);
        if (FALSE.contains(word)) {
            findings.add(
                    Code.UNCLEAR_VALUE,
                    field(name),
                    "Sluice reads this as false, but KEDA reads it as true",
                    "Write \"false\"");
            return false;
        }
        if (!TRUE.contains(word)) {
            findings.add(
                    Code.UNCLEAR_VALUE,
                    field(name),
                    "this is neither true nor false, so it counts as true",
                    "Write \"true\" or \"false\"");
        }
        return true;
    }

    @Nullable
    Integer count(String name) {
        String value = resource.annotation(name);
        if (value == null) {
            return null;
        }
        BigDecimal number = Findings.decimal(value);
        if (number == null
                || number.scale() != 0
                || number.signum() < 0
                || number.toBigInteger().bitLength() >= Integer.SIZE) {
            findings.add(
                    Code.INVALID_ANNOTATION,
                    field(name),
                    "this must be a whole number from 0 to " + Integer.MAX_VALUE,
                    "Write one such as \"2\", or remove the annotation");
            return null;
        }
        return number.intValue();
    }

    /** Gives advice on annotations that look like ours but do nothing on this kind. */
    void adviseOnOthers(List<String> known) {
        Map<String, String> annotations =
                requireNonNullElse(resource.getMetadata().getAnnotations(), Map.of());
        for (String name : annotations.keySet()) {
            if (known.contains(name)) {
                continue;
            }
            if (OF_SCALED_OBJECTS.contains(name) || OF_SCALED_JOBS.contains(name)) {
                findings.add(
                        Code.NO_EFFECT,
                        field(name),
                        "this annotation does nothing on a " + resource.getKind(),
                        "Remove it");
            } else if (name.startsWith(Annotations.KEDA_PREFIX)
                    || name.startsWith(Annotations.SLUICE_PREFIX)
                    || name.startsWith("keda.sh/pause")) {
                findings.add(
                        Code.UNKNOWN_KEY,
                        field(name),
                        "there is no such annotation, so it is ignored",
                        Findings.respell(name, known));
            }
        }
    }
}
