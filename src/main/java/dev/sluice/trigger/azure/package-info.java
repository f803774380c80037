/** Azure identities and triggers. */
@NullMarked
package dev.sluice.trigger.azure;

import org.jspecify.annotations.NullMarked;
