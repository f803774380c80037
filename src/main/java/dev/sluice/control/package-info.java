/** The cycle (read, decide, apply, record), its schedule, and the live state of each resource. */
@NullMarked
package dev.sluice.control;

import org.jspecify.annotations.NullMarked;
