/** Turns a TriggerAuthentication, a container's environment and secret stores into a trigger's parameters. */
@NullMarked
package dev.sluice.credentials;

import org.jspecify.annotations.NullMarked;
