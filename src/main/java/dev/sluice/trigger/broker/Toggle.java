package dev.sluice.trigger.broker;

/** How KEDA spells a switch that may come from a TriggerAuthentication. */
public enum Toggle {
    DISABLE,
    ENABLE
}
