package dev.sluice.bench;

import java.util.Locale;

/** What can be measured. docs/performance.md gives each one's method. */
enum Scenario {
    REACTION(true, Reaction::run),
    JOBS(true, JobBursts::run),
    STEADY(true, Loads::steady),
    CHURN(true, Loads::churn),
    LARGE(true, Loads::large),
    HUGE(false, Loads::huge),
    FAULTS(true, Loads::faults),
    SECURE(true, Loads::secure),
    UNRELATED(false, Unrelated::run),
    DASHBOARD(false, Dashboard::run),
    COMMANDS(false, CommandTimes::run),
    TRIGGERS(false, TriggerCosts::run),
    SOAK(false, Soak::run);

    interface Body {
        void run(Trial trial) throws Exception;
    }

    final boolean comparesKeda;

    @SuppressWarnings("ImmutableEnumChecker") // References to static methods.
    final Body body;

    Scenario(boolean comparesKeda, Body body) {
        this.comparesKeda = comparesKeda;
        this.body = body;
    }

    boolean measuresItsOwnJvm() {
        return this == TRIGGERS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
