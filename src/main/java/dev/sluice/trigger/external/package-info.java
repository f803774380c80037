/** Triggers that ask an external scaler over gRPC. */
@NullMarked
package dev.sluice.trigger.external;

import org.jspecify.annotations.NullMarked;
