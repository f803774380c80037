package dev.sluice.trigger.prometheus;

import dev.sluice.decision.Reading;
import dev.sluice.net.Json;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Response;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.ReadException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The answer to an instant query, which has one form in Prometheus and Loki. It is read without building a tree. */
final class InstantResult {

    private static final Set<String> NOT_FINITE = Set.of("NaN", "+Inf", "-Inf", "Inf");

    private boolean success;
    private @Nullable String type;
    private boolean hasResult;
    private int series;
    private @Nullable String sample;

    private InstantResult() {}

    static Reading read(Response response, boolean ignoreNullValues) throws OutboundException {
        if (response.status() == 400 || response.status() == 422) {
            throw response.failure("the query is not valid, or could not be run");
        }
        var result = new InstantResult();
        try (JsonParser json = Json.MAPPER.createParser(response.ok().body())) {
            if (json.nextToken() == JsonToken.START_OBJECT) {
                result.fields(json);
            }
        }
        return result.reading(ignoreNullValues);
    }

    private void fields(JsonParser json) {
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            JsonToken token = json.nextToken();
            if (name.equals("status")) {
                success = "success".equals(json.getString());
            } else if (name.equals("resultType")) {
                type = json.getString();
            } else if (name.equals("data") && token == JsonToken.START_OBJECT) {
                fields(json);
            } else if ((name.equals("result") || name.equals("value")) && token == JsonToken.START_ARRAY) {
                hasResult = true;
                items(json);
            } else if (name.equals("result") && token == JsonToken.VALUE_NULL) {
                hasResult = true;
            }
            json.skipChildren();
        }
    }

    /** Either a list of series, or one sample as {@code [time, "value"]}. */
    private void items(JsonParser json) {
        for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
            if (json.currentToken() == JsonToken.START_OBJECT) {
                series++;
                fields(json);
            } else if (index == 1 && json.currentToken() != JsonToken.VALUE_NULL) {
                sample = json.getString();
            }
            json.skipChildren();
        }
    }

    private Reading reading(boolean ignoreNullValues) {
        if (!success || !hasResult) {
            throw ReadException.source("the answer is not a query result; check serverAddress");
        }
        if (type != null && !type.equals("vector") && !type.equals("scalar")) {
            throw ReadException.source("the query gives a range, text or log lines, not one number");
        }
        if (series > 1) {
            throw ReadException.source(
                    "the query gives " + series + " series, not one; aggregate them, as with sum(…)");
        }
        if (series == 1 && sample == null) {
            throw ReadException.source("the query's series has no number, as with a histogram");
        }
        if (sample == null || NOT_FINITE.contains(sample)) {
            if (ignoreNullValues) {
                return new Reading.NoData();
            }
            throw ReadException.source(
                    "the query gives " + (sample == null ? "no series" : sample) + ", and ignoreNullValues is false");
        }
        return Reading.of(
                Numbers.decimal(sample).orElseThrow(() -> ReadException.source("the query's value is not a number")));
    }
}
