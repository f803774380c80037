/** The trigger that counts MongoDB documents. */
@NullMarked
package dev.sluice.trigger.mongo;

import org.jspecify.annotations.NullMarked;
