package dev.sluice.policy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.decision.CronWindow;
import dev.sluice.decision.cron.Schedule;
import dev.sluice.resource.TriggerSpec;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Cron windows that never open, or that KEDA reads differently. */
final class CronAdvice {

    private record Question(CronWindow window, Instant from) {}

    /** An answer walks through a year of edges, and a fleet tends to share a few windows. */
    private static final Cache<Question, Optional<Instant>> DISAGREEMENTS =
            Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).build();

    private CronAdvice() {}

    static void give(CronWindow window, TriggerSpec trigger, String field, Instant now, Findings findings) {
        String start = field + ".metadata.start";
        if (!window.everOpens(now)) {
            findings.add(
                    Code.CRON_NEVER_OPENS,
                    start,
                    "this window never opens: start never comes, or never without end",
                    "Check the day and month of start");
        } else if (window.spellsSundayAsSeven()) {
            findings.add(
                    Code.CRON_DIFFERS,
                    start,
                    "Sluice reads weekday 7 as Sunday, but KEDA refuses it",
                    "Write 0 or SUN");
        } else {
            var question = new Question(window, now.truncatedTo(ChronoUnit.HOURS));
            DISAGREEMENTS
                    .get(question, _ -> window.firstDisagreementWithKeda(question.from()))
                    .ifPresent(
                            time -> findings.add(
                                    Code.CRON_DIFFERS,
                                    start,
                                    "at " + local(time, trigger)
                                            + (window.isOpen(time)
                                                    ? " this window is open, but KEDA's is closed"
                                                    : " this window is closed, but KEDA's is open")
                                            + ". Sluice opens it at each start and closes it at each end",
                                    "If both must agree, give start and end the same days, and avoid the hours that daylight saving moves"));
        }
    }

    private static String local(Instant time, TriggerSpec trigger) {
        ZoneId zone =
                Schedule.zone(trigger.metadata().getOrDefault("timezone", "UTC").strip());
        return time.atZone(zone).toLocalDateTime().toString().replace('T', ' ') + " " + zone;
    }
}
