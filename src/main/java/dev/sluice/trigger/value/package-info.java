/** Finding one number in a JSON, YAML, XML or Prometheus document. */
@NullMarked
package dev.sluice.trigger.value;

import org.jspecify.annotations.NullMarked;
