package dev.sluice.trigger.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.PushConsumerChain;
import redis.clients.jedis.PushConsumerChainImpl;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.RedisInputStream;
import redis.clients.jedis.util.RedisOutputStream;

/**
 * Jedis' protocol on a socket of Sluice's own, with a limit on each reply. Jedis' connection would allocate whatever
 * length a server announces.
 */
final class RedisConnection implements AutoCloseable {
    private static final int MAX_REPLY_BYTES = 1 << 20;
    private static final int BUFFER_BYTES = 1024;

    private static final PushConsumerChain NO_PUSHES = PushConsumerChainImpl.of();

    private final Socket socket;
    private final RedisOutputStream out;
    private final RedisInputStream in;
    private long received;
    private long announced;
    private boolean broken;

    RedisConnection(Socket socket) throws IOException {
        this.socket = socket;
        out = new RedisOutputStream(socket.getOutputStream(), BUFFER_BYTES);
        in = new RedisInputStream(counted(socket.getInputStream()), BUFFER_BYTES) {
            @Override
            public int readIntCrLf() {
                int length = super.readIntCrLf();
                announced = withinLimit(announced + Math.max(0, length));
                return length;
            }
        };
    }

    /** The reply: a Long, bytes, a list of replies, or null. An error reply is a {@link JedisDataException}. */
    @Nullable
    Object call(Protocol.Command command, String... arguments) throws IOException {
        received = 0;
        announced = 0;
        broken = true;
        Protocol.sendCommand(out, new CommandArguments(command).addObjects(Arrays.asList(arguments)));
        out.flush();
        try {
            Object reply = Protocol.read(in, NO_PUSHES);
            broken = false;
            return reply;
        } catch (JedisDataException e) {
            broken = false;
            throw e;
        } catch (StackOverflowError _) {
            throw new IOException("the reply is nested too deeply");
        }
    }

    boolean isBroken() {
        return broken;
    }

    static String text(@Nullable Object reply) {
        return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : "";
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private InputStream counted(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                received = withinLimit(received + count);
                return count;
            }
        };
    }

    private static long withinLimit(long bytes) {
        if (bytes > MAX_REPLY_BYTES) {
            throw new JedisConnectionException("the reply is too large");
        }
        return bytes;
    }
}
