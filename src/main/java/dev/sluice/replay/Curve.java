package dev.sluice.replay;

import dev.sluice.replay.Comparison.Point;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sizes over a span whose length is not known beforehand, in slots that double in width whenever they run out. */
final class Curve {

    private static final int NONE = -1;

    private final long origin;
    private final int[][] lines;
    private long width = 1_000;
    private int used;

    Curve(long origin, int slots) {
        this.origin = origin;
        // Each slot holds its largest size plus one, so that an untouched one reads as a gap.
        this.lines = new int[3][slots];
    }

    /** Notes the sizes that stood from one time up to another. The recorded one may be negative, for unknown. */
    void add(long from, long to, int recorded, int replayed, int wanted) {
        long last = Math.max(from, to - 1);
        while ((last - origin) / width >= lines[0].length) {
            widen();
        }
        for (int slot = (int) ((from - origin) / width); slot <= (last - origin) / width; slot++) {
            raise(0, slot, recorded);
            raise(1, slot, replayed);
            raise(2, slot, wanted);
            used = Math.max(used, slot + 1);
        }
    }

    List<Point> points() {
        List<Point> points = new ArrayList<>(used);
        for (int slot = 0; slot < used; slot++) {
            points.add(new Point(Instant.ofEpochMilli(origin + slot * width), at(0, slot), at(1, slot), at(2, slot)));
        }
        return points;
    }

    private void raise(int line, int slot, int size) {
        lines[line][slot] = Math.max(lines[line][slot], Math.clamp(size, NONE, Integer.MAX_VALUE - 1) + 1);
    }

    private @Nullable Integer at(int line, int slot) {
        return lines[line][slot] == 0 ? null : lines[line][slot] - 1;
    }

    private void widen() {
        for (int[] line : lines) {
            for (int slot = 0; slot < line.length; slot++) {
                int size = line[slot];
                line[slot] = 0;
                line[slot / 2] = Math.max(line[slot / 2], size);
            }
        }
        width *= 2;
        used = (used + 1) / 2;
    }
}
