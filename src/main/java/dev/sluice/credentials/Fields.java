package dev.sluice.credentials;

import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import java.net.URI;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the fields of a store's spec and of its answers, with failures that name the field and never quote it. */
final class Fields {

    private Fields() {}

    /** Templates write an empty text for what is not set. */
    static @Nullable String given(@Nullable String value) {
        return value == null || value.isBlank() ? null : value.strip();
    }

    static String required(String field, @Nullable String value) {
        String text = given(value);
        if (text == null) {
            throw ReadException.invalid(field + " is required");
        }
        return text;
    }

    static URI url(String field, @Nullable String value) {
        try {
            return Urls.parse(required(field, value));
        } catch (IllegalArgumentException e) {
            throw ReadException.invalid(field + " " + e.getMessage());
        }
    }

    /** A slash and the value as one part of a URL's path, which it cannot leave. */
    static String segment(String field, @Nullable String value) {
        String text = required(field, value);
        if (text.equals(".") || text.equals("..")) {
            throw ReadException.invalid(field + " cannot have . or .. as a part");
        }
        return "/" + Urls.encode(text);
    }

    /** The same for a value with several parts. */
    static String path(String field, @Nullable String value) {
        return Arrays.stream(required(field, value).split("/", -1))
                .filter(part -> !part.isEmpty())
                .map(part -> segment(field, part))
                .collect(Collectors.joining());
    }

    /** One key of a JSON object. A port or a flag is often stored bare, so numbers and booleans count as text. */
    static String text(JsonNode object, String key, String holder) {
        JsonNode value = object.path(key);
        if (value.isMissingNode() || value.isNull()) {
            throw ReadException.credential(holder + " has no key " + key);
        }
        if (!value.isValueNode()) {
            throw ReadException.credential("key " + key + " of " + holder + " is not text");
        }
        return value.asString();
    }

    static <T> T within(String place, Supplier<T> step) {
        try {
            return step.get();
        } catch (ReadException e) {
            throw new ReadException(e.kind(), place + ": " + e.getMessage());
        }
    }
}
