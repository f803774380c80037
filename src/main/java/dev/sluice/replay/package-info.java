/** Feeds past readings to the deciders under another manifest, and compares the result with what happened. */
@NullMarked
package dev.sluice.replay;

import org.jspecify.annotations.NullMarked;
