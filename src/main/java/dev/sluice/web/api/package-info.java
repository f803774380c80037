/** The REST API under /api/v1. */
@NullMarked
package dev.sluice.web.api;

import org.jspecify.annotations.NullMarked;
