/** Five-field cron schedules in KEDA's dialect, and the instants at which they fire. */
@NullMarked
package dev.sluice.decision.cron;

import org.jspecify.annotations.NullMarked;
