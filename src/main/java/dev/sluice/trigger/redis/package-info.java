/** Triggers for Redis lists and streams, on one server, behind sentinels or in a cluster. */
@NullMarked
package dev.sluice.trigger.redis;

import org.jspecify.annotations.NullMarked;
