/** Triggers that read one HTTP API. */
@NullMarked
package dev.sluice.trigger.rest;

import org.jspecify.annotations.NullMarked;
