package dev.sluice.trigger;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;

/** Numbers from text that anyone may have written. */
public final class Numbers {

    /** As in a double. Arithmetic on 1e999999999 would take minutes and gigabytes. */
    private static final int MAX_EXPONENT = 330;

    private static final int MAX_LENGTH = 400;
    private static final List<String> BINARY = List.of("Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final String DECIMAL = "num kMGTPE";

    private Numbers() {}

    /** A finite decimal; empty for anything else, NaN and infinities included. */
    public static Optional<BigDecimal> decimal(String text) {
        if (text.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        try {
            return bounded(new BigDecimal(text.strip()));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** The number, unless its exponent is beyond a double's. */
    public static Optional<BigDecimal> bounded(BigDecimal number) {
        return Math.abs((long) number.precision() - number.scale()) > MAX_EXPONENT
                ? Optional.empty()
                : Optional.of(number);
    }

    /** A decimal, or a Kubernetes quantity such as {@code 500m} or {@code 2Gi}. */
    public static Optional<BigDecimal> quantity(String written) {
        String text = written.strip();
        int length = text.length();
        if (length < 2 || !Character.isLetter(text.charAt(length - 1))) {
            return decimal(text);
        }
        int binary = BINARY.indexOf(text.substring(length - 2));
        if (binary >= 0) {
            return decimal(text.substring(0, length - 2))
                    .map(number -> number.multiply(BigDecimal.valueOf(1024).pow(binary + 1)));
        }
        int thousands = DECIMAL.indexOf(text.charAt(length - 1));
        return thousands < 0
                ? Optional.empty()
                : decimal(text.substring(0, length - 1))
                        .map(number ->
                                number.multiply(BigDecimal.TEN.pow(3 * (thousands - 3), MathContext.DECIMAL128)));
    }
}
