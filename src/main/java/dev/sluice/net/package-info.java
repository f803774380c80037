/** Outbound HTTP and TLS, with deadlines, size limits and the address guard. */
@NullMarked
package dev.sluice.net;

import org.jspecify.annotations.NullMarked;
