/** The numeric part of expr, the language of KEDA's scalingModifiers. */
@NullMarked
package dev.sluice.decision.formula;

import org.jspecify.annotations.NullMarked;
