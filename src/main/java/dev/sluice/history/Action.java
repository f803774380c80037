package dev.sluice.history;

import java.time.Instant;

/** Something that a user did to a resource through Sluice. */
public record Action(Instant time, String user, String action) {}
