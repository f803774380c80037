/** Sluice, an event-driven autoscaler for Kubernetes. */
@NullMarked
package dev.sluice;

import org.jspecify.annotations.NullMarked;
