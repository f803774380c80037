package dev.sluice.trigger.redis;

/** How the server that holds a key is found. */
enum Topology {
    SINGLE("one Redis server"),
    SENTINEL("the Redis master that sentinels name"),
    CLUSTER("a Redis cluster");

    final String words;

    Topology(String words) {
        this.words = words;
    }
}
