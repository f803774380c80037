package dev.sluice.decision.formula;

/** What a term gives, as far as that is known before it is computed. */
enum ValueType {
    INTEGER("a whole number"),
    NUMBER("a number"),
    BOOLEAN("true or false"),
    LIST("a list"),
    /** Known only when computed. */
    ANY("anything");

    final String title;

    ValueType(String title) {
        this.title = title;
    }

    boolean fits(ValueType wanted) {
        return this == wanted || this == ANY || wanted == ANY || (this == INTEGER && wanted == NUMBER);
    }

    /** The type of something that is either this or the other. */
    ValueType or(ValueType other) {
        if (this == other) {
            return this;
        }
        return this != ANY && other != ANY && fits(NUMBER) && other.fits(NUMBER) ? NUMBER : ANY;
    }
}
