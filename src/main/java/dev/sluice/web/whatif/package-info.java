/** Replays a resource's history against an edited manifest, without showing its secrets or changing it. */
@NullMarked
package dev.sluice.web.whatif;

import org.jspecify.annotations.NullMarked;
