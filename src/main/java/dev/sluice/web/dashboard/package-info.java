/** The dashboard's pages. Their templates, styles and scripts are in frontend/. */
@NullMarked
package dev.sluice.web.dashboard;

import org.jspecify.annotations.NullMarked;
