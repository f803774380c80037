package dev.sluice.trigger.value;

import dev.sluice.net.Json;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.ReadException;
import java.math.BigDecimal;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Finds the number that a {@code valueLocation} names. Failures are {@link ReadException}s that never quote the document. */
public interface Locator {

    BigDecimal find(byte[] document);

    /** Like the other factories, throws an IllegalArgumentException whose message completes "valueLocation …". */
    static Locator json(String location) {
        ValuePath path = ValuePath.parse(location);
        return document -> number(path.find(document), location);
    }

    static Locator yaml(String location) {
        final class Yaml {
            static final YAMLMapper MAPPER = new YAMLMapper(
                    YAMLFactory.builder().streamReadConstraints(Json.LIMITS).build());

            private Yaml() {}
        }
        ValuePath path = ValuePath.parse(location);
        return document -> {
            try (JsonParser parser = Yaml.MAPPER.createParser(document)) {
                return number(path.find(parser), location);
            }
        };
    }

    static Locator xml(String location) {
        return new XmlLocator(location);
    }

    static Locator prometheus(String location) {
        return new SampleLocator(location);
    }

    /** Reports a location that cannot be parsed. */
    static void check(Checks checks, Runnable parse) {
        try {
            if (checks.given("valueLocation")) {
                parse.run();
            }
        } catch (IllegalArgumentException e) {
            checks.invalid("valueLocation", "valueLocation " + e.getMessage());
        }
    }

    /** A number, or a string that holds a number or a Kubernetes quantity. */
    static BigDecimal number(JsonNode found, String location) {
        if (found.isMissingNode()) {
            throw nothingAt(location);
        }
        if (found.isString()) {
            return number(found.asString(), location);
        }
        if (!found.isNumber()) {
            throw notANumber(
                    location,
                    found.isNull()
                            ? "null"
                            : found.isArray() ? "a list" : found.isObject() ? "an object" : "a boolean");
        }
        return Numbers.decimal(found.asString()).orElseThrow(() -> notANumber(location, "out of range"));
    }

    static BigDecimal number(String found, String location) {
        return Numbers.quantity(found).orElseThrow(() -> notANumber(location, "text"));
    }

    static ReadException nothingAt(String location) {
        return ReadException.source("there is nothing at valueLocation " + location);
    }

    private static ReadException notANumber(String location, String what) {
        return ReadException.source("the value at valueLocation " + location + " is " + what + ", not a usable number");
    }
}
