/** Triggers for a Kafka consumer group's lag. */
@NullMarked
package dev.sluice.trigger.kafka;

import org.jspecify.annotations.NullMarked;
