package dev.sluice.policy;

/** A place in a text. Both numbers count from 1. */
public record Position(int line, int column) {}
