/** What was read and decided, kept in a database behind a buffer that never blocks scaling. */
@NullMarked
package dev.sluice.history;

import org.jspecify.annotations.NullMarked;
