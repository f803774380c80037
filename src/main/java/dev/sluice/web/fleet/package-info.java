/** What a caller can see of the fleet and do to it. The API and the dashboard both go through here. */
@NullMarked
package dev.sluice.web.fleet;

import org.jspecify.annotations.NullMarked;
