package dev.sluice.control;

import dev.sluice.cluster.ApiException;
import dev.sluice.cluster.Authentications;
import dev.sluice.decision.ResourceId;
import dev.sluice.resource.AuthenticationStatus;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps each authentication resource's list of users current, and frees it of KEDA's finalizer. */
record AuthenticationUpkeep(
        Settings settings, Authority authority, Registry registry, Authentications authentications) {

    private static final Logger log = LoggerFactory.getLogger(AuthenticationUpkeep.class);

    void run() {
        List<Authentications.Authentication> all = authentications.all();
        if (all.isEmpty()) {
            return;
        }
        Map<Authentications.Name, Set<ResourceId>> users = new HashMap<>();
        registry.all()
                .forEach(cycle -> cycle.triggers().all().forEach(trigger -> {
                    if (trigger.authentication() != null) {
                        users.computeIfAbsent(trigger.authentication(), _ -> new HashSet<>())
                                .add(cycle.id());
                    }
                }));
        for (Authentications.Authentication authentication : all) {
            String namespace = authentication.name().namespace();
            // A shard that sees only some of the users would undo what the other shards write.
            boolean seesAll = settings.labelSelector().isEmpty()
                    && (!namespace.isEmpty() || settings.namespaces().isEmpty());
            Set<ResourceId> own = users.getOrDefault(authentication.name(), Set.of());
            try {
                if (authority.in(namespace).writes()
                        && (!namespace.isEmpty() || settings.namespaces().isEmpty())) {
                    authentications.tidy(
                            authentication,
                            seesAll
                                    ? new AuthenticationStatus(
                                            names(own, ResourceId.Kind.SCALED_OBJECT),
                                            names(own, ResourceId.Kind.SCALED_JOB))
                                    : null);
                }
            } catch (ApiException e) {
                log.debug("{} will be tidied later: {}", authentication.name(), e.getMessage());
            }
        }
    }

    private static @Nullable String names(Set<ResourceId> users, ResourceId.Kind kind) {
        String names = users.stream()
                .filter(id -> id.kind() == kind)
                .map(ResourceId::name)
                .sorted()
                .distinct()
                .collect(Collectors.joining(","));
        return names.isEmpty() ? null : names;
    }
}
