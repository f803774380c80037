package dev.sluice.decision.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word of a formula, and the character at which it starts, counted from 1. */
record Token(Kind kind, String text, int position) {

    enum Kind {
        NUMBER,
        NAME,
        SYMBOL,
        END
    }

    private static final Pattern WORD = Pattern.compile("""
            (?<skip> \\s++ | //[^\\n]*+ | /\\*.*?\\*/ )
            | (?<number> (?: \\d[\\d_]*+ (?:\\.[\\d_]*+)? | \\.\\d[\\d_]*+ ) (?:[eE][+-]?\\d++)? )
            | (?<name> [\\p{L}_$][\\p{L}\\d_$]*+ )
            | \\?\\? | \\*\\* | && | \\|\\| | [=!<>]= | [-+*/%^!<>?:,;=\\#()\\[\\]{}]
            """, Pattern.COMMENTS | Pattern.DOTALL);

    static List<Token> split(String formula) {
        List<Token> tokens = new ArrayList<>();
        Matcher word = WORD.matcher(formula);
        for (int at = 0; at < formula.length(); at = word.end()) {
            if (!word.region(at, formula.length()).lookingAt()) {
                throw new Token(Kind.SYMBOL, Character.toString(formula.codePointAt(at)), at + 1).unexpected();
            }
            if (word.group("skip") == null) {
                Kind kind = word.group("name") != null ? Kind.NAME : Kind.SYMBOL;
                tokens.add(new Token(word.group("number") != null ? Kind.NUMBER : kind, word.group(), at + 1));
            }
        }
        tokens.add(new Token(Kind.END, "", formula.length() + 1));
        return tokens;
    }

    boolean is(String word) {
        return text.equals(word);
    }

    FormulaException unexpected() {
        return kind == Kind.END ? new FormulaException("the formula ends too soon") : refuse("is not expected there");
    }

    FormulaException refuse(String problem) {
        return new FormulaException("\"" + text + "\" at character " + position + " " + problem);
    }
}
