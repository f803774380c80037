/** Triggers that run a query on PostgreSQL or MySQL. */
@NullMarked
package dev.sluice.trigger.sql;

import org.jspecify.annotations.NullMarked;
