/** Policy, readings, state and a time go in; a decision and the next state come out. Nothing here does I/O. */
@NullMarked
package dev.sluice.decision;

import org.jspecify.annotations.NullMarked;
