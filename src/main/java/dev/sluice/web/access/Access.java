package dev.sluice.web.access;

import static dev.sluice.resource.KedaResource.GROUP;

import dev.sluice.decision.ResourceId;
import dev.sluice.decision.ResourceId.Kind;
import io.fabric8.kubernetes.api.model.authorization.v1.NonResourceAttributesBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.ResourceAttributesBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.ResourceRule;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectRulesReviewStatus;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** What RBAC lets a caller do to a resource is what Sluice lets them do to it. */
@Lazy
@Component
public class Access {

    /** As long as the kubelet keeps a denial. Changes are never judged from the cache. */
    private static final Duration LIFE = Duration.ofSeconds(30);

    private final Reviews reviews;
    private final Answers<Question, Boolean> verdicts;
    private final Answers<Place, Sight> sights;
    private final Answers<Caller, Boolean> metrics;

    Access(Reviews reviews) {
        this.reviews = reviews;
        verdicts = new Answers<>(LIFE, 10_000, this::review);
        sights = new Answers<>(LIFE, 50_000, this::survey);
        metrics = new Answers<>(LIFE, 100, this::reviewMetrics);
    }

    /** Refuses with 403 whether or not the resource exists, so that the answer gives no name away. */
    public void requireRead(Caller caller, Kind kind, String namespace, String name) {
        var question = new Question(caller, "get", kind, namespace, name);
        question.require(verdicts.to(question));
    }

    public void requireChange(Caller caller, Kind kind, String namespace, String name) {
        var question = new Question(caller, "patch", kind, namespace, name);
        question.require(review(question));
    }

    /** Whether to offer the actions. Taking one is checked afresh. */
    public boolean mayChange(Caller caller, ResourceId id) {
        return verdicts.to(new Question(caller, "patch", id.kind(), id.namespace(), id.name()));
    }

    /** Metrics and health may name any namespace, so they take the right that the API server's own metrics take. */
    public boolean mayMonitor(Caller caller) {
        return metrics.to(caller);
    }

    /** The items that the caller may list, or has been granted by name. */
    public <T> List<T> visible(Caller caller, List<T> items, Function<T, ResourceId> idOf) {
        Set<Kind> everywhere = EnumSet.noneOf(Kind.class);
        for (Kind kind : Kind.values()) {
            if (verdicts.to(new Question(caller, "list", kind, null, null))) {
                everywhere.add(kind);
            }
        }
        List<Place> doubtful = items.stream()
                .map(idOf)
                .filter(id -> !everywhere.contains(id.kind()))
                .map(ResourceId::namespace)
                .distinct()
                .map(namespace -> new Place(caller, namespace))
                .toList();
        Map<String, Sight> byNamespace = new HashMap<>();
        sights.toAll(doubtful).forEach((place, sight) -> byNamespace.put(place.namespace(), sight));
        return items.stream()
                .filter(item -> {
                    ResourceId id = idOf.apply(item);
                    return everywhere.contains(id.kind())
                            || byNamespace
                                    .getOrDefault(id.namespace(), Sight.NONE)
                                    .includes(id);
                })
                .toList();
    }

    /**
     * The caller's rules only say which questions are worth asking: one request rules out a namespace, however many
     * resources it has. Every grant is confirmed by an access review.
     */
    private Sight survey(Place place) {
        var status = reviews.rules(place.caller(), place.namespace());
        List<ResourceRule> rules =
                status.map(SubjectRulesReviewStatus::getResourceRules).orElse(List.of());
        // A webhook authorizer, as managed clusters have, may grant what no rule shows.
        boolean incomplete = status.map(SubjectRulesReviewStatus::getIncomplete).orElse(true);
        Set<Kind> whole = EnumSet.noneOf(Kind.class);
        Set<Named> named = new HashSet<>();
        for (Kind kind : Kind.values()) {
            boolean mayList = incomplete || rules.stream().anyMatch(rule -> covers(rule, "list", kind));
            if (mayList && review(new Question(place.caller(), "list", kind, place.namespace(), null))) {
                whole.add(kind);
                continue;
            }
            rules.stream()
                    .filter(rule -> covers(rule, "get", kind))
                    .flatMap(rule -> rule.getResourceNames().stream())
                    .distinct()
                    .filter(name -> review(new Question(place.caller(), "get", kind, place.namespace(), name)))
                    .forEach(name -> named.add(new Named(kind, name)));
        }
        return whole.isEmpty() && named.isEmpty() ? Sight.NONE : new Sight(whole, named);
    }

    private static boolean covers(ResourceRule rule, String verb, Kind kind) {
        return names(rule.getVerbs(), verb)
                && names(rule.getApiGroups(), GROUP)
                && names(rule.getResources(), kind.plural());
    }

    private static boolean names(List<String> values, String value) {
        return values.contains(value) || values.contains("*");
    }

    private boolean review(Question question) {
        var attributes = new ResourceAttributesBuilder()
                .withVerb(question.verb())
                .withGroup(GROUP)
                .withResource(question.kind().plural())
                .withNamespace(question.namespace())
                .withName(question.name())
                .build();
        return reviews.allows(question.caller(), attributes, null);
    }

    private boolean reviewMetrics(Caller caller) {
        var path = new NonResourceAttributesBuilder()
                .withVerb("get")
                .withPath("/metrics")
                .build();
        return reviews.allows(caller, null, path);
    }

    private record Question(
            Caller caller,
            String verb,
            Kind kind,
            @Nullable String namespace,
            @Nullable String name) {

        void require(boolean allowed) {
            if (!allowed) {
                throw new ResponseStatusException(
                        HttpStatus.FORBIDDEN,
                        "%s may not %s %s.%s \"%s\" in the namespace %s."
                                .formatted(caller.name(), verb, kind.plural(), GROUP, name, namespace));
            }
        }
    }

    private record Place(Caller caller, String namespace) {}

    private record Named(Kind kind, String name) {}

    /** What one caller sees of one namespace. */
    private record Sight(Set<Kind> whole, Set<Named> named) {
        static final Sight NONE = new Sight(Set.of(), Set.of());

        boolean includes(ResourceId id) {
            return whole.contains(id.kind()) || named.contains(new Named(id.kind(), id.name()));
        }
    }
}
