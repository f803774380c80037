package dev.sluice.decision.formula;

/** A formula that cannot be parsed or computed. The message is for its author. */
public final class FormulaException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    FormulaException(String message) {
        super(message);
    }

    /** A failing formula is computed at every read, and where in Sluice it failed helps nobody. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
