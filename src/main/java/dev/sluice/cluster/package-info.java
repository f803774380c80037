/** Everything that talks to the API server: trimmed watches, the scale and Job writers, status, events and the Lease. */
@NullMarked
package dev.sluice.cluster;

import org.jspecify.annotations.NullMarked;
