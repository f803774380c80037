package dev.sluice.history;

/** All the Jobs that Sluice has seen finish, including those that Kubernetes and retention have since removed. */
public record JobTotals(long succeeded, long failed) {}
