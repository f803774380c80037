package dev.sluice.trigger.azure;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** KEDA's globs for blob names, in which a wildcard also matches a slash. Matching takes linear time. */
final class Glob {
    private static final int MAX_LENGTH = 1024;

    private Glob() {}

    /** @throws IllegalArgumentException with a message that completes "globPattern …" */
    static Pattern compile(String glob) {
        if (glob.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("must be at most " + MAX_LENGTH + " characters long");
        }
        var regex = new StringBuilder();
        int alternatives = 0;
        boolean inSet = false;
        int[] symbols = glob.replaceFirst("^/", "").codePoints().toArray();
        for (int i = 0; i < symbols.length; i++) {
            int symbol = symbols[i];
            if (symbol == '\\' && i + 1 < symbols.length) {
                regex.append(literal(symbols[++i]));
            } else if (inSet) {
                inSet = symbol != ']';
                boolean negation = symbol == '!' && symbols[i - 1] == '[';
                regex.append(
                        negation ? "^" : symbol == ']' || symbol == '-' ? Character.toString(symbol) : literal(symbol));
            } else {
                regex.append(
                        switch (symbol) {
                            case '*' -> ".*";
                            case '?' -> ".";
                            case '[' -> "[";
                            case '{' -> "(?:";
                            case ',' -> alternatives > 0 ? "|" : ",";
                            case '}' -> alternatives > 0 ? ")" : "\\}";
                            default -> literal(symbol);
                        });
                inSet = symbol == '[';
                alternatives = Math.max(0, alternatives + (symbol == '{' ? 1 : symbol == '}' ? -1 : 0));
            }
        }
        try {
            return Pattern.compile(regex.toString(), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "has a bracket or brace that is not closed, or a range that runs backwards");
        }
    }

    private static String literal(int symbol) {
        return "\\x{" + Integer.toHexString(symbol) + "}";
    }
}
