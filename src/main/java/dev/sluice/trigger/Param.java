package dev.sluice.trigger;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a component of a trigger's parameter record. The declaration drives parsing, validation, redaction and the
 * reference page.
 *
 * <p>A component is a String, int, long, boolean (or their boxes), BigDecimal, Duration, URI (http or https), an enum,
 * a List of one of those, or a {@code Map<String, String>}. An enum constant is spelt as its {@code toString()} if that
 * is overridden, else in lower case, and is matched whatever the case, hyphens and underscores. A parameter is required
 * unless it is {@code @Nullable}, has a default, or is a boolean, a List or a Map.
 *
 * <p>A component without this annotation is a nested record of more parameters, {@link AllMetadata}, the
 * trigger's {@code MetricType}, or its {@code @Nullable} {@link PodIdentity}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Param {

    /** Where a value can come from. */
    enum Place {
        /** The trigger's metadata. */
        METADATA,
        /** The container's variable that the metadata key {@code <name>FromEnv} names. */
        ENV,
        /** A TriggerAuthentication's parameter. */
        AUTH
    }

    /** What it means, in a sentence for the reference. */
    String value();

    /** Its spellings, the current one first. The component's name if empty. */
    String[] name() default {};

    /** Where to look. The first value that is not blank wins. */
    Place[] from() default Place.METADATA;

    /** The metadata key that names the variable, where that is not {@code <name>FromEnv}. */
    String fromEnv() default "";

    /** The default, as it would be written in a manifest. */
    String otherwise() default "";

    /** Never shown, and advised against when written into the manifest. Values from AUTH and ENV are never shown anyway. */
    boolean secret() default false;

    /** The trigger's target: above 0, and required even if {@code @Nullable}, unless a formula makes it needless. */
    boolean target() default false;

    /** For a List or Map that must not be empty. */
    boolean required() default false;

    /** The least that a number may be. */
    long min() default Long.MIN_VALUE;

    /** The most that a number may be. */
    long max() default Long.MAX_VALUE;

    /** What separates the items of a List or Map. A list of whole numbers also takes ranges such as {@code 1-4}. */
    String separator() default ",";
}
