/** What the triggers for brokers and databases share: addresses, connection strings and pooled connections. */
@NullMarked
package dev.sluice.trigger.broker;

import org.jspecify.annotations.NullMarked;
