/** The trigger interface and typed parameters. Each source family has a sub-package. */
@NullMarked
package dev.sluice.trigger;

import org.jspecify.annotations.NullMarked;
