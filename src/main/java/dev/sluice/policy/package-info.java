/** Turns a manifest into a validated policy, or into every problem at once, and gives advice. */
@NullMarked
package dev.sluice.policy;

import org.jspecify.annotations.NullMarked;
