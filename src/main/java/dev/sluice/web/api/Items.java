package dev.sluice.web.api;

import java.util.List;

/** A list that comes whole. */
record Items<T>(List<T> items) {}
