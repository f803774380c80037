package dev.sluice.trigger;

import dev.sluice.decision.MetricType;
import dev.sluice.trigger.Declared.Shape;
import dev.sluice.trigger.Param.Place;
import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills one trigger's parameter record from its metadata and credentials, and collects every problem on the way. */
final class Binder implements Checks {

    /** A value and where it was found. {@code key} is the metadata key that led to it, or its name in the authentication. */
    private record Found(String text, Place place, String key, String origin) {}

    final List<Problem> problems = new ArrayList<>();
    final List<BoundTrigger.Origin> origins = new ArrayList<>();

    /** Texts that no message may repeat. */
    final List<String> hidden = new ArrayList<>();

    /** Whether the target is, or may be, taken from outside the metadata, so that the signal cannot know it. */
    boolean targetOutside;

    @Nullable
    BigDecimal target;

    private final Shape shape;
    private final Map<String, String> metadata;
    private final @Nullable Credentials credentials;
    private final boolean hasAuthentication;
    private final @Nullable MetricType metricType;
    private final boolean hasFormula;

    /** @param credentials null when only the manifest is known */
    Binder(
            Shape shape,
            Map<String, String> metadata,
            @Nullable Credentials credentials,
            boolean hasAuthentication,
            @Nullable MetricType metricType,
            boolean hasFormula) {
        this.shape = shape;
        this.metadata = metadata;
        this.credentials = credentials;
        this.hasAuthentication = hasAuthentication;
        this.metricType = metricType;
        this.hasFormula = hasFormula;
    }

    /** The record, or null if the manifest is invalid. */
    <P extends Record> @Nullable P bind(TriggerType<P> type) {
        P parameters = type.parameters().cast(build(shape));
        boolean sound = parameters != null && !isInvalid();
        if (parameters != null && sound) {
            type.check(parameters, this);
        }
        KeyReview.review(shape, type.about(), metadata, credentials, problems);
        return isInvalid() ? null : parameters;
    }

    boolean isInvalid() {
        return problems.stream().anyMatch(problem -> problem.kind() == Problem.Kind.INVALID);
    }

    private @Nullable Object build(Shape record) {
        @Nullable Object[] values = new Object[record.components().size()];
        for (int i = 0; i < values.length; i++) {
            Object component = record.components().get(i);
            values[i] = switch (component) {
                case Declared declared -> value(declared);
                case Shape nested -> build(nested);
                case Class<?> type
                when type == MetricType.class -> metricType == null ? MetricType.AVERAGE_VALUE : metricType;
                case Class<?> type when type == AllMetadata.class -> allMetadata();
                default -> credentials == null ? null : credentials.podIdentity();
            };
        }
        try {
            return isInvalid() ? null : record.constructor().newInstance(values);
        } catch (InvocationTargetException | InstantiationException | IllegalAccessException e) {
            throw new IllegalStateException("A parameter record must accept any values; rules belong in check()", e);
        }
    }

    private @Nullable Object value(Declared declared) {
        Param param = declared.param();
        Found found = find(declared);
        if (found == null) {
            targetOutside |=
                    param.target() && pending(declared) && (param.otherwise().isEmpty() || variable(declared) != null);
            if (!param.otherwise().isEmpty()) {
                if (param.target() && variable(declared) != null) {
                    target = new BigDecimal(param.otherwise());
                }
                origins.add(new BoundTrigger.Origin(declared.name(), "default", param.otherwise()));
                return Conversions.convert(declared, param.otherwise());
            }
            if ((declared.required() || (param.target() && !hasFormula)) && !pending(declared)) {
                missing(declared, "");
            }
            return Conversions.absent(declared);
        }
        boolean inline = found.place() == Place.METADATA;
        String shown = inline ? Redaction.shown(declared, found.text()) : null;
        origins.add(new BoundTrigger.Origin(declared.name(), found.origin(), shown));
        if (param.secret() || (!found.text().equals(shown) && Redaction.canHoldSecret(declared))) {
            hidden.addAll(Redaction.parts(declared, found.text()));
        }
        if (inline && Redaction.isInlineSecret(declared, found.text())) {
            problems.add(new Problem(
                    Problem.Kind.ADVICE,
                    "inline-secret",
                    "metadata." + found.key(),
                    found.key() + " holds a secret, which anyone who can read this manifest can see",
                    "keep it in a Secret and pass it through a TriggerAuthentication"));
        }
        try {
            Object value = Conversions.convert(declared, found.text());
            if (param.target() && value instanceof Number number) {
                if (number.doubleValue() <= 0 && !hasFormula) {
                    throw new IllegalArgumentException("must be above 0");
                }
                if (!inline) {
                    target = new BigDecimal(number.toString());
                }
            }
            return value;
        } catch (IllegalArgumentException e) {
            String subject = inline ? found.key() : declared.name() + " (from " + found.origin() + ")";
            String quoted = found.text().equals(shown) && found.text().length() <= 80 && declared.item() != URI.class
                    ? ", not \"" + shown + "\""
                    : "";
            invalid(declared.name(), subject + " " + e.getMessage() + quoted);
            return Conversions.absent(declared);
        }
    }

    private AllMetadata allMetadata() {
        Map<String, String> resolved = new HashMap<>(metadata);
        metadata.keySet().stream().filter(key -> key.endsWith("FromEnv")).forEach(key -> {
            Credentials.Value value =
                    credentials == null ? null : credentials.env().get(Objects.toString(written(key), ""));
            if (value == null || value.text().isBlank()) {
                resolved.remove(key);
            } else {
                resolved.put(key, value.text());
                hidden.add(value.text().strip());
            }
        });
        return new AllMetadata(Collections.unmodifiableMap(resolved));
    }

    private @Nullable Found find(Declared declared) {
        for (Place place : declared.places()) {
            for (String key : place == Place.ENV ? declared.envKeys() : declared.names()) {
                String written = written(key);
                Credentials.Value value = switch (place) {
                    case METADATA -> written == null ? null : new Credentials.Value(written, "metadata");
                    case ENV ->
                        written == null || credentials == null
                                ? null
                                : credentials.env().get(written);
                    case AUTH -> credentials == null ? null : credentials.auth().get(key);
                };
                if (value != null && !value.text().isBlank()) {
                    return new Found(value.text().strip(), place, key, value.origin());
                }
            }
        }
        return null;
    }

    private @Nullable String written(String key) {
        String text = metadata.get(key);
        return text == null || text.isBlank() ? null : text.strip();
    }

    /** The variable that the metadata names for a parameter. */
    private @Nullable String variable(Declared declared) {
        return declared.envKeys().stream()
                .map(this::written)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Whether credentials that are not known yet could supply it. */
    private boolean pending(Declared declared) {
        return !bound()
                && ((hasAuthentication && declared.places().contains(Place.AUTH)) || variable(declared) != null);
    }

    private void missing(Declared declared, String when) {
        String variable = variable(declared);
        boolean credential = declared.param().secret()
                || !declared.places().contains(Place.METADATA)
                || variable != null
                || (bound() && declared.places().contains(Place.AUTH));
        String fix = variable != null
                ? "the container has no value for the variable " + variable
                : declared.places().stream()
                        .map(place -> switch (place) {
                            case METADATA -> "in the metadata";
                            case ENV -> "through " + declared.envKeys().getFirst();
                            case AUTH -> "in a TriggerAuthentication";
                        })
                        .collect(Collectors.joining(" or ", "set it ", ""));
        problems.add(new Problem(
                credential ? Problem.Kind.CREDENTIAL : Problem.Kind.INVALID,
                credential ? "missing-credential" : "missing-parameter",
                field(declared.name()),
                (declared.name() + " is required " + when).strip(),
                fix));
    }

    /** Several components may share a name, each reading it from different places. */
    private List<Declared> named(String parameter) {
        List<Declared> all = shape.all().stream()
                .filter(declared -> declared.names().contains(parameter))
                .toList();
        if (all.isEmpty()) {
            throw new IllegalStateException("No parameter is named " + parameter);
        }
        return all;
    }

    private String field(String parameter) {
        if (parameter.equals("metricType") && !shape.keys().contains(parameter)) {
            return parameter;
        }
        return "metadata."
                + shape.all().stream()
                        .filter(declared -> declared.names().contains(parameter))
                        .flatMap(declared -> Stream.concat(declared.names().stream(), declared.envKeys().stream()))
                        .filter(metadata::containsKey)
                        .findFirst()
                        .orElse(parameter);
    }

    @Override
    public boolean given(String parameter) {
        return named(parameter).stream().anyMatch(declared -> find(declared) != null);
    }

    @Override
    public boolean mayHave(String parameter) {
        return given(parameter) || named(parameter).stream().anyMatch(this::pending);
    }

    @Override
    public boolean mayHaveIdentity() {
        return credentials == null ? hasAuthentication : credentials.podIdentity() != null;
    }

    @Override
    public boolean bound() {
        return credentials != null;
    }

    @Override
    public @Nullable MetricType metricType() {
        return metricType;
    }

    @Override
    public boolean hasFormula() {
        return hasFormula;
    }

    @Override
    public void require(String parameter, String when) {
        if (!mayHave(parameter)) {
            missing(named(parameter).getFirst(), when);
        }
    }

    @Override
    public void invalid(String parameter, String message) {
        problems.add(new Problem(Problem.Kind.INVALID, "invalid-parameter", field(parameter), message, null));
    }

    @Override
    public void advise(String code, String parameter, String message, @Nullable String fix) {
        problems.add(new Problem(Problem.Kind.ADVICE, code, field(parameter), message, fix));
    }
}
