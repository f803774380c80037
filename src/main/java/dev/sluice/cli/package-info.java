/** The commands that run in place of the autoscaler, without Spring. */
@NullMarked
package dev.sluice.cli;

import org.jspecify.annotations.NullMarked;
