/** Reads a time series out of CSV as Grafana and spreadsheets write it. What could mean two things is refused. */
@NullMarked
package dev.sluice.replay.csv;

import org.jspecify.annotations.NullMarked;
