package dev.sluice.trigger;

import dev.sluice.decision.MetricType;
import dev.sluice.decision.Reading.Failure;
import dev.sluice.decision.Signal;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The way in: from a trigger as a manifest states it to its signal, and to something that can be read. No I/O. */
public final class Triggers {

    private Triggers() {}

    /** The names of the supported types. */
    public static SortedSet<String> types() {
        return Catalog.names();
    }

    /**
     * Judges a trigger by its manifest alone.
     *
     * @param metricType null when the manifest states none
     */
    public static Inspection inspect(
            String type,
            Map<String, String> metadata,
            @Nullable MetricType metricType,
            boolean hasAuthenticationRef,
            boolean hasFormula) {
        TriggerType<?> found = Catalog.find(type);
        return found == null
                ? invalid(List.of(Catalog.absent(type)))
                : inspect(found, metadata, metricType, hasAuthenticationRef, hasFormula);
    }

    static <P extends Record> Inspection inspect(
            TriggerType<P> type,
            Map<String, String> metadata,
            @Nullable MetricType metricType,
            boolean hasAuthenticationRef,
            boolean hasFormula) {
        var binder = new Binder(
                Declared.shape(type.parameters()), metadata, null, hasAuthenticationRef, metricType, hasFormula);
        P parameters = binder.bind(type);
        if (parameters == null) {
            return invalid(binder.problems);
        }
        Signal signal;
        try {
            signal = type.signal(parameters);
        } catch (IllegalArgumentException e) {
            binder.problems.add(new Problem(
                    Problem.Kind.INVALID, "invalid-parameter", "metadata", String.valueOf(e.getMessage()), null));
            return invalid(binder.problems);
        }
        if (metricType == MetricType.UTILIZATION && !(signal instanceof Signal.Resource)) {
            binder.invalid(
                    "metricType", "metricType Utilization is for cpu and memory only; use AverageValue or Value");
            return invalid(binder.problems);
        }
        if (signal instanceof Signal.Measured(BigDecimal target, BigDecimal activation, Signal.Nature nature)
                && target != null
                && (binder.targetOutside || target.signum() <= 0)) {
            signal = new Signal.Measured(null, activation, nature);
        }
        return new Inspection(
                signal, type.cheap(parameters), type.metricStem(parameters), List.copyOf(binder.problems));
    }

    /** The names of the container variables that the metadata refers to. */
    public static Set<String> variables(Map<String, String> metadata) {
        return metadata.entrySet().stream()
                .filter(entry -> entry.getKey().endsWith("FromEnv")
                        && entry.getValue() != null
                        && !entry.getValue().isBlank())
                .map(entry -> entry.getValue().strip())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The names of the container variables from which the trigger reads a secret. */
    public static Set<String> secretVariables(String type, Map<String, String> metadata) {
        TriggerType<?> found = Catalog.find(type);
        return found == null
                ? Set.of()
                : Declared.shape(found.parameters()).all().stream()
                        .filter(declared -> declared.param().secret())
                        .flatMap(declared -> declared.envKeys().stream())
                        .map(metadata::get)
                        .filter(Objects::nonNull)
                        .map(String::strip)
                        .collect(Collectors.toUnmodifiableSet());
    }

    /** The metadata that may be displayed exactly as written. A key that the type does not declare is left out. */
    public static Map<String, String> showable(String type, Map<String, String> metadata) {
        TriggerType<?> found = Catalog.find(type);
        List<Declared> parameters =
                found == null ? List.of() : Declared.shape(found.parameters()).all();
        Map<String, String> showable = new LinkedHashMap<>(metadata);
        showable.entrySet()
                .removeIf(entry -> entry.getValue() == null
                        || parameters.stream()
                                .noneMatch(declared -> declared.envKeys().contains(entry.getKey())
                                        || (declared.places().contains(Param.Place.METADATA)
                                                && declared.names().contains(entry.getKey())
                                                && entry.getValue()
                                                        .equals(Redaction.shown(declared, entry.getValue())))));
        return showable;
    }

    /** Joins a trigger with its credentials. What is wrong becomes the result's failure; nothing is thrown. */
    public static BoundTrigger bind(
            String type,
            Map<String, String> metadata,
            Credentials credentials,
            @Nullable MetricType metricType,
            boolean hasFormula) {
        TriggerType<?> found = Catalog.find(type);
        return found == null
                ? BoundTrigger.failing(
                        new Failure(Failure.Kind.INVALID, Problem.summary(List.of(Catalog.absent(type)))))
                : bind(found, metadata, credentials, metricType, hasFormula);
    }

    static <P extends Record> BoundTrigger bind(
            TriggerType<P> type,
            Map<String, String> metadata,
            Credentials credentials,
            @Nullable MetricType metricType,
            boolean hasFormula) {
        var binder = new Binder(Declared.shape(type.parameters()), metadata, credentials, true, metricType, hasFormula);
        P parameters = binder.bind(type);
        if (parameters == null || binder.problems.stream().anyMatch(Problem::isError)) {
            Failure.Kind kind = parameters == null ? Failure.Kind.INVALID : Failure.Kind.CREDENTIAL;
            return new BoundTrigger(
                    new Failure(kind, Redaction.scrub(Problem.summary(binder.problems), binder.hidden)),
                    binder.origins);
        }
        return new BoundTrigger(new BoundTrigger.Plan<>(type, parameters), binder, credentials.podIdentity() != null);
    }

    private static Inspection invalid(List<Problem> problems) {
        return new Inspection(new Signal.Invalid(Problem.summary(problems)), false, null, List.copyOf(problems));
    }
}
