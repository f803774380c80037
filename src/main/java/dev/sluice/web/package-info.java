/** What the REST API and the dashboard share over HTTP: errors, and how names in a URL become values. */
@NullMarked
package dev.sluice.web;

import org.jspecify.annotations.NullMarked;
