package dev.sluice.trigger.broker;

import dev.sluice.trigger.Checks;

/** Checks that several triggers make. */
public final class Rules {
    private Rules() {}

    /** Reports the parameter as invalid, in the parser's words, if the parser refuses it. */
    public static void parses(Checks checks, String parameter, Runnable parser) {
        try {
            parser.run();
        } catch (IllegalArgumentException e) {
            checks.invalid(parameter, parameter + ": " + e.getMessage());
        }
    }

    /** Requires each of the parts, unless the whole is or may be given. */
    public static void wholeOrParts(Checks checks, String whole, String... parts) {
        if (!checks.mayHave(whole)) {
            for (String part : parts) {
                checks.require(part, "when " + whole + " has no value");
            }
        }
    }
}
