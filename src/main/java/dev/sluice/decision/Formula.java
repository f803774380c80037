package dev.sluice.decision;

import java.util.Set;

/** A parsed {@code scalingModifiers.formula}. */
public interface Formula {

    String text();

    /** The triggers that it refers to. */
    Set<String> inputs();
}
