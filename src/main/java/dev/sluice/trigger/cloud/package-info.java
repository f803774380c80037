/** What the cloud providers' triggers and identities have in common. */
@NullMarked
package dev.sluice.trigger.cloud;

import org.jspecify.annotations.NullMarked;
