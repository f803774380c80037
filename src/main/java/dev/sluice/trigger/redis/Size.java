package dev.sluice.trigger.redis;

import dev.sluice.trigger.ReadException;
import java.io.IOException;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** Counts a key's items in one round trip, by remembering which command suited the key last time. */
final class Size {
    private final String key;
    private Command count = Command.LLEN;

    Size(String key) {
        this.key = key;
    }

    long read(RedisKey.Commands redis) throws IOException {
        try {
            return redis.number(count, key);
        } catch (JedisDataException e) {
            if (!String.valueOf(e.getMessage()).matches("(?s)(WRONGTYPE|NOPERM).*")) {
                throw e;
            }
        }
        String type = RedisConnection.text(redis.call(Command.TYPE, key));
        if (type.equals("none")) {
            return 0;
        }
        count = switch (type) {
            case "list" -> Command.LLEN;
            case "set" -> Command.SCARD;
            case "zset" -> Command.ZCARD;
            case "hash" -> Command.HLEN;
            case "stream" -> throw ReadException.source("listName is a stream; use a redis-streams trigger");
            default -> throw ReadException.source("listName is not a list, set, sorted set or hash");
        };
        return redis.number(count, key);
    }
}
