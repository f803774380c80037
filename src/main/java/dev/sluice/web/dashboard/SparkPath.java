package dev.sluice.web.dashboard;

import dev.sluice.history.Sparkline;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sparkline as SVG paths in a box of 120 by 28: steps from zero to the peak, broken where nothing is known. */
public record SparkPath(String line, String area, int peak) {

    private static final int STEP = 120 / Sparkline.MINUTES;
    private static final int FLOOR = 26;
    private static final int RISE = 23;

    /** Null when there is nothing to draw. */
    static @Nullable SparkPath of(@Nullable Sparkline sparkline) {
        if (sparkline == null || sparkline.sizes().stream().allMatch(Objects::isNull)) {
            return null;
        }
        List<@Nullable Integer> sizes = sparkline.sizes();
        int peak = 0;
        for (Integer size : sizes) {
            peak = size == null ? peak : Math.max(peak, size);
        }
        var line = new StringBuilder();
        var area = new StringBuilder();
        for (int i = 0; i < sizes.size(); i++) {
            Integer size = sizes.get(i);
            if (size == null) {
                continue;
            }
            long y = FLOOR - (long) size * RISE / Math.max(peak, 1);
            if (i == 0 || sizes.get(i - 1) == null) {
                line.append('M').append(i * STEP).append(' ').append(y);
                area.append('M').append(i * STEP).append(' ').append(FLOOR);
            }
            String step = "V" + y + "h" + STEP;
            line.append(step);
            area.append(step);
            if (i == sizes.size() - 1 || sizes.get(i + 1) == null) {
                area.append('V').append(FLOOR).append('Z');
            }
        }
        return new SparkPath(line.toString(), area.toString(), peak);
    }
}
