package dev.sluice.web.dashboard;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobState;
import dev.sluice.decision.Plain;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.ResourceId.Kind;
import dev.sluice.decision.TriggerOutcome.Health;
import dev.sluice.web.fleet.Address;
import dev.sluice.web.fleet.State;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.util.StringUtils;

/** Words and marks for the templates, as of the moment that the page is made. */
public record Show(Instant now) {

    private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])");

    /** A word with an icon and a colour, so that the colour never stands alone. */
    public record Badge(String label, String tone, String icon) {}

    public String path(ResourceId id) {
        return Address.of(id).path();
    }

    public String number(long value) {
        return Plain.number(value);
    }

    public String decimal(BigDecimal value) {
        return Plain.number(value);
    }

    public String count(long count, String noun) {
        return Plain.count(count, noun);
    }

    public String noun(ResourceId id) {
        return id.kind() == Kind.SCALED_JOB ? "Job" : "replica";
    }

    public String duration(Duration duration) {
        return duration.toMillis() == 0 ? "under 1 ms" : Plain.duration(duration);
    }

    public String seconds(long seconds) {
        return Plain.duration(Duration.ofSeconds(seconds));
    }

    public String hours(double hours) {
        return Plain.number(BigDecimal.valueOf(hours));
    }

    public String clock(Instant time) {
        return Plain.clock(time, now);
    }

    public String age(Instant time) {
        return Plain.duration(Duration.between(time, now).truncatedTo(ChronoUnit.SECONDS));
    }

    /** "40 s ago", "in 2 min". */
    public String relative(Instant time) {
        if (Duration.between(time, now).abs().toSeconds() == 0) {
            return "just now";
        }
        return time.isBefore(now) ? age(time) + " ago" : "in " + age(time);
    }

    public Badge state(State state) {
        return switch (state) {
            case FAILING -> new Badge(state.label(), "bad", "alert");
            case FALLBACK -> new Badge(state.label(), "warn", "buoy");
            case STUCK -> new Badge(state.label(), "warn", "hourglass");
            case AT_MAX -> new Badge(state.label(), "note", "ceiling");
            case DIFFERS -> new Badge(state.label(), "note", "eye");
            case PAUSED -> new Badge(state.label(), "quiet", "pause");
        };
    }

    public List<Badge> states(ResourceView view) {
        List<State> states = State.of(view);
        if (!states.isEmpty()) {
            return states.stream().map(this::state).toList();
        }
        Decision decision = view.decision();
        if (decision == null) {
            return List.of(new Badge("Starting", "quiet", "clock"));
        }
        boolean idle = view.current() == 0 && decision.activity() == Decision.Activity.INACTIVE;
        return List.of(idle ? new Badge("Idle", "quiet", "moon") : new Badge("Healthy", "good", "check"));
    }

    public Badge health(Health health) {
        return switch (health) {
            case OK -> new Badge("Healthy", "good", "check");
            case NO_DATA -> new Badge("No data", "quiet", "equal");
            case FAILING -> state(State.FAILING);
            case FALLBACK -> state(State.FALLBACK);
            case INVALID -> new Badge("Invalid", "bad", "alert");
        };
    }

    public Badge job(JobState state) {
        return switch (state) {
            case PENDING -> new Badge("Pending", "quiet", "clock");
            case STUCK -> new Badge("Stuck", "warn", "hourglass");
            case RUNNING -> new Badge("Running", "info", "play");
            case RETRYING -> new Badge("Retrying", "warn", "refresh");
            case FAILED -> new Badge("Failed", "bad", "alert");
            case SUCCEEDED -> new Badge("Succeeded", "good", "check");
        };
    }

    public Badge decision(Decision decision) {
        return change(decision.reason(), decision.from(), decision.to());
    }

    public Badge change(Reason reason, int from, int to) {
        String label = reason(reason);
        return switch (reason) {
            case TRIGGER_FAILING, INVALID, TARGET_UNAVAILABLE, CONFLICT, WRITE_FAILED ->
                new Badge(label, "bad", "alert");
            case FALLBACK -> new Badge(label, "warn", "buoy");
            case PAUSED -> new Badge(label, "quiet", "pause");
            default ->
                from != to ? new Badge(label, "info", to > from ? "up" : "down") : new Badge(label, "quiet", "equal");
        };
    }

    /** "RateLimited" as "Rate limited". */
    public String reason(Reason reason) {
        return StringUtils.capitalize(
                WORD_BREAK.matcher(reason.code()).replaceAll(" ").toLowerCase(Locale.ROOT));
    }
}
