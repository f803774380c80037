package dev.sluice.replay;

import dev.sluice.decision.Observation;
import dev.sluice.decision.ResourceId;
import dev.sluice.history.History;
import dev.sluice.history.Recorded;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;

/**
 * A span of a resource's history as a JSON file: a header, then one entry a line. It is written and read as a stream, and a
 * download that broke off lacks its closing brackets, so it cannot pass for a shorter span.
 */
public final class Recording {

    /** Read from before the span, so that the longest window and rate period are full when it starts. */
    static final Duration WARM_UP = Duration.ofHours(2);

    private static final int VERSION = 1;
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

    /**
     * What a replay needs beside the entries.
     *
     * @param created the resource's creationTimestamp
     * @param jobTimes null unless some Job finished
     */
    record Header(
            int version,
            ResourceId resource,
            @Nullable Instant created,
            Instant from,
            Instant to,
            @Nullable JobTimes jobTimes) {

        static Header of(History history, ResourceId id, @Nullable Instant created, Instant from, Instant to) {
            JobTimes times = null;
            if (id.kind() == ResourceId.Kind.SCALED_JOB) {
                times = JobTimes.of(history.finishedJobs(id, from, to, History.MAX_PAGE));
                times = times != null
                        ? times
                        : JobTimes.of(history.finishedJobs(id, Instant.EPOCH, LATEST, History.MAX_PAGE));
            }
            return new Header(VERSION, id, created, from, to, times);
        }

        void feed(History history, Duration warmUp, Consumer<Recorded> consumer) {
            Instant start = from.minus(warmUp);
            history.recorded(resource, start.isBefore(Instant.EPOCH) ? Instant.EPOCH : start, to, consumer);
        }
    }

    private final JsonParser parser;
    private final Header header;

    /**
     * Writes the span, with the two hours before it. The stream is left open.
     *
     * @param created the resource's creationTimestamp, if it still exists
     */
    public static void write(
            History history, ResourceId id, @Nullable Instant created, Instant from, Instant to, OutputStream out) {
        Header header = Header.of(history, id, created, from, to);
        ObjectWriter entries = RecordingJson.MAPPER.writerFor(Recorded.class);
        // Not closed on failure, which would add the brackets.
        JsonGenerator json = RecordingJson.MAPPER.createGenerator(out);
        json.writeStartObject().writePOJOProperty("recording", header).writeArrayPropertyStart("entries");
        header.feed(history, WARM_UP, entry -> {
            entries.writeValue(json, entry);
            json.writeRaw('\n');
        });
        json.writeEndArray().writeEndObject().writeRaw('\n').close();
    }

    /** Reads as far as the first entry. */
    Recording(Reader text) {
        parser = RecordingJson.MAPPER.createParser(text);
        try {
            if (parser.nextToken() != JsonToken.START_OBJECT
                    || !"recording".equals(parser.nextName())
                    || parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException(
                        "This JSON is not a recording. Download one from the resource's /recording path in Sluice's API.");
            }
            header = parser.readValueAs(Header.class);
            if (header.version() != VERSION) {
                throw new IllegalArgumentException("The recording has version " + header.version()
                        + ", and this Sluice reads version " + VERSION + ".");
            }
            require(
                    "entries".equals(parser.nextName()) && parser.nextToken() == JsonToken.START_ARRAY,
                    "the entries are missing");
            require(header.created() == null || plausible(header.created()), "a time is not between 1970 and 2200");
        } catch (JacksonException e) {
            throw damaged(e);
        }
    }

    Header header() {
        return header;
    }

    void feed(Consumer<Recorded> consumer) {
        ObjectReader entries = RecordingJson.MAPPER.readerFor(Recorded.class);
        try {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                Recorded entry = entries.readValue(parser);
                require(plausible(entry.time()), "a time is not between 1970 and 2200");
                require(sizesValid(entry), "a size is negative");
                consumer.accept(entry);
            }
            require(
                    parser.currentToken() == JsonToken.END_ARRAY && parser.nextToken() == JsonToken.END_OBJECT,
                    "an entry is not an object");
        } catch (JacksonException e) {
            throw damaged(e);
        }
    }

    private static boolean plausible(Instant time) {
        return !time.isBefore(Instant.EPOCH) && time.isBefore(LATEST);
    }

    private static boolean sizesValid(Recorded entry) {
        if (entry instanceof Recorded.Evaluated evaluated) {
            Observation seen = evaluated.observation();
            return seen.size() >= 0 && seen.ready() >= 0 && evaluated.to() >= 0;
        }
        return !(entry instanceof Recorded.Seeded seed) || seed.size() >= 0;
    }

    private void require(boolean sound, String otherwise) {
        if (!sound) {
            throw new IllegalArgumentException(where() + otherwise + ".");
        }
    }

    private RuntimeException damaged(JacksonException e) {
        if (e instanceof JacksonIOException broken) {
            return new UncheckedIOException(broken.getCause());
        }
        String cause = String.valueOf(e.getOriginalMessage());
        return new IllegalArgumentException(
                where() + (cause.contains("end-of-input") ? "it is cut short. Download it again." : cause), e);
    }

    private String where() {
        return "The recording cannot be read at line "
                + parser.currentLocation().getLineNr() + ": ";
    }
}
