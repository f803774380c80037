package dev.sluice.control;

import dev.sluice.cluster.Allowance;
import dev.sluice.cluster.ApiException;
import dev.sluice.cluster.Manifest;
import dev.sluice.cluster.StatusWriter;
import dev.sluice.decision.Decision;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.resource.Condition;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the cluster and the log about one resource's decisions, and says nothing twice. */
final class Reporter {

    private static final Logger log = LoggerFactory.getLogger(Reporter.class);
    private static final Duration READINGS_AT_MOST_EVERY = Duration.ofMinutes(5);
    private static final String THE_DECISION = " The decision was: ";

    private final Services services;
    private final ResourceId id;
    private final StatusWriter.Slot status;

    /** The same allowance as Kubernetes' own controllers keep to. */
    private final Allowance events = new Allowance(25, Duration.ofMinutes(5));

    private volatile @Nullable Decision latest;
    private volatile @Nullable Instant fallbackSince;

    /** The decision whose words are in the status. */
    private @Nullable Decision shown;

    private Condition active = Conditions.ACTIVITY_UNKNOWN;
    private Condition fallback = Conditions.NO_FALLBACK;
    private @Nullable Instant lastActive;

    Reporter(Services services, Manifest manifest) {
        this.services = services;
        id = manifest.id();
        status = services.statuses().slot();
    }

    /** A decision that could not be carried out, or only as far as the given size. */
    static Decision failed(Decision decision, int reached, String what, ApiException failure) {
        return amended(
                decision,
                reached,
                Reason.WRITE_FAILED,
                what + ": " + failure.getMessage() + "." + THE_DECISION + decision.explanation());
    }

    static Decision amended(Decision d, int reached, Reason reason, String explanation) {
        return new Decision(
                d.time(),
                d.from(),
                reached,
                d.wanted(),
                reason,
                explanation,
                d.triggers(),
                d.steps(),
                d.activity(),
                d.fallback(),
                d.holdEnds());
    }

    /** What blocks a decision, without the decision itself. */
    static String cause(Decision decision) {
        int end = decision.explanation().indexOf(THE_DECISION);
        return end < 0 ? decision.explanation() : decision.explanation().substring(0, end);
    }

    /** Starts from what the status says, as after a restart. */
    void reset(Manifest manifest) {
        latest = shown = null;
        fallbackSince = null;
        active = manifest.condition(Conditions.ACTIVE).orElse(Conditions.ACTIVITY_UNKNOWN);
        fallback = manifest.isTrue(Conditions.FALLBACK) ? Conditions.IN_FALLBACK : Conditions.NO_FALLBACK;
        lastActive = manifest.lastActive();
        status.seen(manifest.status());
    }

    /** The manifest changed, so the words in the status may speak of numbers that it no longer has. */
    void edited() {
        shown = null;
    }

    void statusSeen(Manifest manifest) {
        status.seen(manifest.status());
    }

    @Nullable
    Decision latest() {
        return latest;
    }

    @Nullable
    Instant fallbackSince() {
        return fallbackSince;
    }

    void decided(Decision decision, boolean inControl) {
        Decision before = latest;
        latest = decision;
        if (decision.fallback() != (fallbackSince != null)) {
            fallbackSince = decision.fallback() ? decision.time() : null;
        }
        if (!inControl || (before != null && !decision.changesSize() && decision.repeats(before))) {
            return;
        }
        boolean trouble = troubled(decision);
        boolean troubleChanged = before == null
                ? trouble
                : trouble != troubled(before)
                        || decision.fallback() != before.fallback()
                        || (Conditions.blocked(decision) && !decision.repeats(before));
        boolean pauseBegan = decision.reason() == Reason.PAUSED && before != null && before.reason() != Reason.PAUSED;
        if (decision.changesSize() || troubleChanged || pauseBegan || decision.reason() == Reason.JOBS_REPLACED) {
            log.atLevel(trouble && troubleChanged ? org.slf4j.event.Level.WARN : org.slf4j.event.Level.INFO)
                    .log("{}: {}", id, decision.explanation());
            if (events.take()) {
                services.events()
                        .write(id, decision.time(), trouble, decision.reason().code(), decision.explanation());
            }
        }
    }

    private static boolean troubled(Decision decision) {
        return Conditions.blocked(decision) || decision.triggers().stream().anyMatch(Reporter::failing);
    }

    static boolean failing(TriggerOutcome trigger) {
        return trigger.health() != TriggerOutcome.Health.OK && trigger.health() != TriggerOutcome.Health.NO_DATA;
    }

    /** The status after a decision, or with null, before the first. */
    StatusParts parts(@Nullable Decision decision, Limits limits, TriggerSet triggers, @Nullable Instant activeAt) {
        if (decision == null) {
            return StatusParts.of(List.of(active, fallback), lastActiveTime(), triggers, List.of(), null);
        }
        Condition nowActive = Conditions.active(decision, active);
        if (activeAt != null && (lastActive == null || !Conditions.isTrue(nowActive) || !Conditions.isTrue(active))) {
            // Whoever takes this up assumes the end of the second. Rounding up too would move it at every restart.
            lastActive = activeAt.truncatedTo(ChronoUnit.SECONDS);
        }
        active = nowActive;
        if (!decision.triggers().isEmpty()) {
            fallback = decision.fallback() ? Conditions.IN_FALLBACK : Conditions.NO_FALLBACK;
        }
        if (shown == null || isWorthShowing(decision, shown)) {
            shown = decision;
        }
        List<Condition> conditions = List.of(
                Conditions.ready(id.kind(), shown, limits.fallback()),
                active,
                fallback,
                Conditions.paused(id.kind(), limits.paused()),
                Conditions.scaling(shown));
        return StatusParts.of(conditions, lastActiveTime(), triggers, decision.triggers(), limits.fallback());
    }

    private @Nullable String lastActiveTime() {
        return lastActive == null ? null : lastActive.toString();
    }

    private boolean isWorthShowing(Decision decision, Decision before) {
        if (decision.changesSize() || decision.to() != before.to() || decision.activity() != before.activity()) {
            return true;
        }
        if (!decision.repeats(before)) {
            return troubled(decision) || troubled(before) || services.reasons().take();
        }
        if (Conditions.blocked(decision) && !cause(decision).equals(cause(before))) {
            return true;
        }
        return before.time().plus(READINGS_AT_MOST_EVERY).isBefore(decision.time())
                && !decision.explanation().equals(before.explanation())
                && services.readings().take();
    }

    void publish(Manifest manifest, Object next) {
        status.offer(manifest, next);
    }

    void store(Manifest manifest, Object next) {
        status.store(services.connection().scaling(), manifest, next);
    }
}
