/** Triggers that run an instant query on Prometheus or Loki. */
@NullMarked
package dev.sluice.trigger.prometheus;

import org.jspecify.annotations.NullMarked;
