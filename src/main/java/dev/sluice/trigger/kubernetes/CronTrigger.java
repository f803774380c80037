package dev.sluice.trigger.kubernetes;

import dev.sluice.decision.CronWindow;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;

/** {@code cron}: a stated count while a window is open. */
final class CronTrigger implements TriggerType<CronTrigger.Parameters> {

    record Parameters(
            @Param("When the window opens: minute, hour, day of month, month and weekday.")
            String start,

            @Param("When it closes, in the same notation.") String end,

            @Param("An IANA time zone, such as `Europe/Paris`.")
            String timezone,

            @Param(value = "The count to ask for while it is open.", min = 1)
            int desiredReplicas) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("Asks for an exact count during a recurring window.", "it reads only the clock")
                .note(
                        "The window is open when its latest start is more recent than its latest end. A time that daylight"
                                + " saving skips fires at the end of the gap, and a repeated one fires once. Weekday 7 is Sunday.");
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Scheduled(CronWindow.of(p.start(), p.end(), p.timezone()), p.desiredReplicas());
    }

    @Override
    public String metricStem(Parameters p) {
        return ("cron-" + p.timezone() + "-"
                + (p.start() + "-" + p.end())
                        .replace(" ", "")
                        .replace("*", "x")
                        .replace("/", "Sl")
                        .replace("?", "Qm")
                        .replace(",", "Cm"));
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        CronWindow window = CronWindow.of(p.start(), p.end(), p.timezone());
        return () -> Reading.of(window.isOpen(context.clock().instant()) ? p.desiredReplicas() : 0);
    }
}
