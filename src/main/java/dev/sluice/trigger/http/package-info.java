/** What triggers that speak HTTP share: the common authentication modes and OAuth2 tokens. */
@NullMarked
package dev.sluice.trigger.http;

import org.jspecify.annotations.NullMarked;
