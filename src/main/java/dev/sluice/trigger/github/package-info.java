/** The trigger for GitHub Actions' self-hosted runners. */
@NullMarked
package dev.sluice.trigger.github;

import org.jspecify.annotations.NullMarked;
