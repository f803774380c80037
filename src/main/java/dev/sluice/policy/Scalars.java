package dev.sluice.policy;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives unquoted text the type that kubectl gives it. That is YAML 1.1, where {@code on} is true and 010 is 8. */
final class Scalars {

    private static final Pattern WHOLE = Pattern.compile("[-+]?(0[xX][0-9a-fA-F]{1,15}|0[0-7]{0,20}|[1-9][0-9]{0,17})");
    private static final Pattern FRACTION =
            Pattern.compile("[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?");

    private Scalars() {}

    static @Nullable Object typed(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON" -> true;
            case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF" -> false;
            default -> Character.isLetter(text.charAt(0)) ? text : number(text);
        };
    }

    private static Object number(String text) {
        String digits = text.startsWith("_") ? text : text.replace("_", "");
        if (WHOLE.matcher(digits).matches()) {
            return Long.decode(digits);
        }
        if (!FRACTION.matcher(digits).matches()) {
            return text;
        }
        double number = Double.parseDouble(digits);
        if (Double.isInfinite(number)) {
            return text;
        }
        // On the way to the API server, 5.0 is written as 5.
        if (number == Math.rint(number) && Math.abs(number) < 1e18) {
            return (long) number;
        }
        return number;
    }
}
