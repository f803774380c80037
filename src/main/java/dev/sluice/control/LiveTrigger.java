package dev.sluice.control;

import dev.sluice.cluster.ApiException;
import dev.sluice.cluster.Authentications;
import dev.sluice.credentials.CredentialResolver;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.policy.Compiled;
import dev.sluice.policy.Policies;
import dev.sluice.resource.TriggerSpec;
import dev.sluice.trigger.BoundTrigger;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.Inspection;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Triggers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One trigger of one resource: its credentials, its share of a source, and how its reads have gone. */
final class LiveTrigger {

    private final Services services;
    private final TriggerSpec spec;
    private final TriggerPolicy policy;
    private final boolean hasFormula;
    private final Runnable pushed;
    private final Set<String> variables;
    private final Authentications.@Nullable Name authentication;
    private final boolean cheap;
    private final String metricName;

    private @Nullable Credentials credentials;
    private Sources.@Nullable Shared source;
    private volatile List<BoundTrigger.Origin> origins = List.of();
    private volatile Sources.@Nullable Sample sample;
    private volatile @Nullable Instant lastRead;
    private volatile @Nullable String lastError;
    private volatile @Nullable Instant lastErrorTime;
    private final AtomicLong errors = new AtomicLong();

    LiveTrigger(
            Services services,
            String namespace,
            int index,
            TriggerSpec spec,
            TriggerPolicy policy,
            boolean hasFormula,
            Runnable pushed) {
        this.services = services;
        this.spec = spec;
        this.policy = policy;
        this.hasFormula = hasFormula;
        this.pushed = pushed;
        variables = Triggers.variables(metadata());
        authentication = spec.authenticationRef() == null
                ? null
                : CredentialResolver.nameOf(spec.authenticationRef(), namespace);
        Inspection inspection =
                Triggers.inspect(spec.type(), metadata(), policy.metricType(), authentication != null, hasFormula);
        cheap = inspection.cheap();
        metricName = ("s" + index + "-" + Objects.requireNonNullElse(inspection.metricStem(), spec.type()))
                .replace("{namespace}", namespace)
                .replaceAll("[/.:%()]", "-");
    }

    private Map<String, String> metadata() {
        return Objects.requireNonNullElse(spec.metadata(), Map.of());
    }

    boolean isFor(TriggerSpec otherSpec, TriggerPolicy otherPolicy, boolean otherHasFormula) {
        return spec.equals(otherSpec) && policy.equals(otherPolicy) && hasFormula == otherHasFormula;
    }

    TriggerPolicy policy() {
        return policy;
    }

    TriggerSpec spec() {
        return spec;
    }

    Authentications.@Nullable Name authentication() {
        return authentication;
    }

    /** KEDA's name for its metric. */
    String metricName() {
        return metricName;
    }

    boolean cheap() {
        return cheap;
    }

    long errors() {
        return errors.get();
    }

    boolean needsRead() {
        return policy.signal() instanceof Signal.Measured || policy.signal() instanceof Signal.Resource;
    }

    int phase() {
        return source == null ? hashCode() : source.phase();
    }

    @Nullable
    Reading reading() {
        Sources.Sample last = sample;
        return last == null ? null : last.reading();
    }

    /** Reads, or takes another resource's read that began at or after the given System.nanoTime. */
    void read(CredentialResolver.Subject subject, long notBefore) {
        Sources.Sample last = sample;
        Sources.Sample next;
        try {
            // Its own last read is never fresh a second time.
            next = bind(subject).read(last != null && last.began() - notBefore >= 0 ? last.began() + 1 : notBefore);
        } catch (ReadException e) {
            close();
            next = new Sources.Sample(new Reading.Failure(e.kind(), String.valueOf(e.getMessage())), notBefore, 0);
        }
        if (next.equals(last)) {
            // A throttled source was left alone: its failure stands, but nothing was read.
            return;
        }
        sample = next;
        lastRead = Instant.now();
        if (next.reading() instanceof Reading.Failure failure) {
            errors.incrementAndGet();
            lastError = failure.cause();
            lastErrorTime = lastRead;
        }
    }

    private Sources.Shared bind(CredentialResolver.Subject subject) {
        Credentials current;
        try {
            current = authentication == null && variables.isEmpty()
                    ? Credentials.NONE
                    : services.credentials().resolve(subject, authentication, variables);
        } catch (ApiException e) {
            if (e.passing() && source != null) {
                return source;
            }
            throw ReadException.credential("its credentials cannot be fetched: " + e.getMessage());
        }
        if (source != null && current.equals(credentials)) {
            return source;
        }
        refuseInvalidAuthentication();
        BoundTrigger bound = Triggers.bind(spec.type(), metadata(), current, policy.metricType(), hasFormula);
        Sources.Shared opened = services.sources().open(bound, subject.id(), pushed);
        close();
        credentials = current;
        origins = bound.origins();
        source = opened;
        return opened;
    }

    /** KEDA's CRDs leave these checks to a webhook that is no longer there. */
    private void refuseInvalidAuthentication() {
        if (authentication != null) {
            var resource = services.credentials().resource(authentication);
            String refusal = new Compiled<>(resource, Policies.validate(resource)).refusal();
            if (!refusal.isEmpty()) {
                throw ReadException.invalid(authentication + ": " + refusal);
            }
        }
    }

    void close() {
        if (source != null) {
            source.release(pushed);
            source = null;
        }
    }

    @Nullable
    Duration latency() {
        Sources.Sample last = sample;
        return last == null ? null : Duration.ofNanos(last.latencyNanos());
    }

    ResourceView.Trigger view() {
        if (!needsRead() && origins.isEmpty()) {
            origins = Triggers.bind(spec.type(), metadata(), Credentials.NONE, policy.metricType(), hasFormula)
                    .origins();
        }
        return new ResourceView.Trigger(
                policy.name(),
                policy.type(),
                lastRead,
                latency(),
                policy.signal() instanceof Signal.Invalid invalid ? invalid.cause() : lastError,
                lastErrorTime,
                origins);
    }
}
