/** Triggers that read the cluster itself, or the clock. */
@NullMarked
package dev.sluice.trigger.kubernetes;

import org.jspecify.annotations.NullMarked;
