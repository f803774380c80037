package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** A value that is kept in a Secret. */
@Part
public record SecretValue(
        @Required @JsonPropertyDescription("Where the value is kept.")
        ValueFrom valueFrom) {

    @Part
    public record ValueFrom(
            @Required @JsonPropertyDescription("A key of a Secret.")
            SecretKeyRef secretKeyRef) {}

    @Part
    public record SecretKeyRef(
            @Required @JsonPropertyDescription("The Secret's name.")
            String name,

            @Required @JsonPropertyDescription("The key in it.")
            String key) {}
}
