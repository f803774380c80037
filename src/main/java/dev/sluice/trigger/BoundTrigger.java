package dev.sluice.trigger;

import dev.sluice.decision.Reading;
import dev.sluice.decision.ResourceId;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trigger with its credentials. One that could not be bound has a {@link #failure}, which each read returns. */
public final class BoundTrigger {

    /**
     * Where a parameter came from.
     *
     * @param value null unless it is text from the manifest or a default, and safe to show
     */
    public record Origin(
            String name, String origin, @Nullable String value) {}

    /** A valid trigger's type and parameters. */
    record Plan<P extends Record>(TriggerType<P> type, P parameters) {
        Source open(TriggerContext context) throws Exception {
            return type.open(parameters, context);
        }

        Duration timeout(Duration standard) {
            Duration stated = type.timeout(parameters);
            return stated == null || !stated.isPositive()
                    ? standard.multipliedBy(type.timeoutFactor(parameters))
                    : stated;
        }

        TriggerType.Scope scope() {
            return type.scope(parameters);
        }

        @Override
        public String toString() {
            return type.getClass().getSimpleName();
        }
    }

    private record Key(
            @Nullable Plan<?> plan,
            Reading.@Nullable Failure failure,
            @Nullable Object scope) {}

    final @Nullable Plan<?> plan;
    final List<String> hidden;

    /** The target, where it came from a variable or a TriggerAuthentication and so is not in the signal. */
    final @Nullable BigDecimal target;

    private final Reading.@Nullable Failure failure;
    private final List<Origin> origins;
    private final boolean hasIdentity;

    BoundTrigger(Plan<?> plan, Binder binder, boolean hasIdentity) {
        this.plan = plan;
        this.failure = null;
        this.origins = List.copyOf(binder.origins);
        this.hidden = List.copyOf(binder.hidden);
        this.target = binder.target;
        this.hasIdentity = hasIdentity;
    }

    BoundTrigger(Reading.Failure failure, List<Origin> origins) {
        this.plan = null;
        this.failure = failure;
        this.origins = List.copyOf(origins);
        this.hidden = List.of();
        this.target = null;
        this.hasIdentity = false;
    }

    /** A trigger whose credentials could not be fetched. */
    public static BoundTrigger failing(Reading.Failure failure) {
        return new BoundTrigger(failure, List.of());
    }

    public Reading.@Nullable Failure failure() {
        return failure;
    }

    public List<Origin> origins() {
        return origins;
    }

    /** Equal for triggers whose reads are the same, so that one open source can serve them all. It prints no secret. */
    public Object key(ResourceId owner) {
        Object scope = switch (plan == null ? TriggerType.Scope.NONE : plan.scope()) {
            case OWNER -> owner;
            case NAMESPACE -> owner.namespace();
            // A pod identity may lead to a service account in the owner's namespace.
            case NONE -> hasIdentity ? owner.namespace() : null;
        };
        return new Key(plan, failure, scope);
    }

    /** Does no I/O: the source is opened by the first read. */
    public OpenTrigger open(TriggerContext context) {
        return open(context, () -> {});
    }

    /** The callback runs, on any thread, when the source knows that a read would now give something new */
    public OpenTrigger open(TriggerContext context, Runnable changed) {
        return new OpenTrigger(this, context, changed);
    }
}
