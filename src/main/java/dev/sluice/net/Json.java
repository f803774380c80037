package dev.sluice.net;

import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** The JSON reader for sources' answers. Decimals stay exact, and nesting and the number of tokens are bounded. */
public final class Json {

    /** A tree takes some 50 bytes a token, so the token limit keeps the largest one near 50 MB. */
    public static final StreamReadConstraints LIMITS = StreamReadConstraints.builder()
            .maxNestingDepth(100)
            .maxTokenCount(1_000_000)
            .build();

    /** Buffers come from one shared pool, since each read has a new thread. */
    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(LIMITS)
                    .recyclerPool(JsonRecyclerPools.newBoundedPool(16))
                    .build())
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private Json() {}
}
