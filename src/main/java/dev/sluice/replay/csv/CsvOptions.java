package dev.sluice.replay.csv;

import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers to what a CSV may leave open. Null leaves it to the file.
 *
 * @param zone for times that have no offset
 * @param columns the heading of a trigger's column, by the trigger's name, where the two differ
 */
public record CsvOptions(
        @Nullable ZoneId zone,
        @Nullable Decimal decimal,
        @Nullable DateOrder dateOrder,
        Map<String, String> columns) {

    public static final CsvOptions NONE = new CsvOptions(null, null, null, Map.of());

    /** The decimal mark. */
    public enum Decimal {
        POINT,
        COMMA
    }

    /** The order in a date such as 01/02/2026. */
    public enum DateOrder {
        DMY,
        MDY
    }
}
