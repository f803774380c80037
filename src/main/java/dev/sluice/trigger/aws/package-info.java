/** AWS identities and triggers. */
@NullMarked
package dev.sluice.trigger.aws;

import org.jspecify.annotations.NullMarked;
