/** Google Cloud identities and triggers. */
@NullMarked
package dev.sluice.trigger.gcp;

import org.jspecify.annotations.NullMarked;
