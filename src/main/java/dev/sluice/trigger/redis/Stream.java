package dev.sluice.trigger.redis;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Protocol.Command;

/** The three ways to measure a stream. */
record Stream(String key, String group) {
    /** Counting holds the server up, for some tens of milliseconds at this many entries. */
    static final int MAX_COUNTED = 10_000;

    /** A script, so that the entries themselves never leave the server. */
    private static final String COUNT_AFTER =
            "return #redis.call('XRANGE', KEYS[1], '(' .. ARGV[1], '+', 'COUNT', ARGV[2])";

    long length(RedisKey.Commands redis) throws IOException {
        return redis.number(Command.XLEN, key);
    }

    long pending(RedisKey.Commands redis) throws IOException {
        if (redis.call(Command.XPENDING, key, group) instanceof List<?> summary
                && summary.getFirst() instanceof Long count) {
            return count;
        }
        throw new IOException("the reply is not a summary");
    }

    /** The entries that the group has yet to be handed. */
    long lag(RedisKey.Commands redis) throws IOException {
        long length = length(redis);
        if (length == 0) {
            return 0;
        }
        Map<String, Object> info = groupInfo(redis);
        if (info.isEmpty()) {
            // The first consumer creates the group, so until then everything waits.
            return length;
        }
        if (info.get("lag") instanceof Long lag) {
            // Redis 7 also counts entries that were trimmed before anyone read them.
            return Math.min(lag, length);
        }
        // Redis cannot tell once an unread entry has been deleted, nor at all before version 7.
        String last = RedisConnection.text(info.get("last-delivered-id"));
        long counted = redis.number(Command.EVAL, COUNT_AFTER, "1", key, last, "" + MAX_COUNTED);
        return counted < MAX_COUNTED ? counted : length;
    }

    /** Empty if there is no such group. */
    private Map<String, Object> groupInfo(RedisKey.Commands redis) throws IOException {
        if (!(redis.call(Command.XINFO, "GROUPS", key) instanceof List<?> groups)) {
            throw new IOException("the reply is not a list of groups");
        }
        for (Object entry : groups) {
            List<?> fields = (List<?>) entry;
            var info = new HashMap<String, Object>();
            for (int i = 0; i + 1 < fields.size(); i += 2) {
                info.put(RedisConnection.text(fields.get(i)), fields.get(i + 1));
            }
            if (group.equals(RedisConnection.text(info.get("name")))) {
                return info;
            }
        }
        return Map.of();
    }
}
