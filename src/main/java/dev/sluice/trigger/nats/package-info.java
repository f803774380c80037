/** The trigger for a NATS JetStream consumer's lag. */
@NullMarked
package dev.sluice.trigger.nats;

import org.jspecify.annotations.NullMarked;
