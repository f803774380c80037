package dev.sluice.replay.csv;

import java.util.List;

/** A row's cells, stripped, and its number as a spreadsheet or an editor shows it. */
record Line(long number, List<String> cells) {

    private static final int MOST_SHOWN = 60;

    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    IllegalArgumentException refuse(String problem) {
        return new IllegalArgumentException("Row " + number + ": " + problem);
    }

    static String quote(String cell) {
        return "\"" + (cell.length() > MOST_SHOWN ? cell.substring(0, MOST_SHOWN) + "…" : cell) + "\"";
    }
}
