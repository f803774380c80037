package dev.sluice.bench;

import dev.sluice.testkit.Certificates;
import dev.sluice.trigger.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Thousands of metrics-api sources, {@code /0}, {@code /1} and so on, which note when they are read. It shares the cores
 * with what is measured, so it is one thread that spends one read and one write on a request.
 */
final class Sources {
    static final Duration SLOW = Duration.ofSeconds(2);

    enum Health {
        WELL,
        SLOW,
        /** Takes the request and never answers. */
        DEAD
    }

    /** The first answer that called for another size than the one before. */
    record Change(int source, Instant served) {}

    private record Delayed(long due, SocketChannel channel, int source) {}

    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final Selector selector = Selector.open();
    private final ByteBuffer input = ByteBuffer.allocate(16_384);
    private final Deque<Delayed> delayed = new ArrayDeque<>();
    private final long[] lastRead;
    private final int[] lastSize;
    private final List<Change> changes = new ArrayList<>();
    private final List<Duration> intervals = new ArrayList<>();
    private int polled;
    private Instant lastNewcomer;
    private boolean timing;
    private volatile String origin;
    private volatile String otherFields = "";

    /** Each source's reading just now. */
    volatile IntUnaryOperator reading;

    volatile IntFunction<Health> health = _ -> Health.WELL;

    Sources(int count, IntUnaryOperator reading) throws IOException {
        this.reading = reading;
        lastRead = new long[count];
        lastSize = new int[count];
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 4096)
                .configureBlocking(false);
        listener.register(selector, SelectionKey.OP_ACCEPT);
        origin = "http://127.0.0.1:" + listener.socket().getLocalPort();
        Thread.ofPlatform().daemon().name("sources").start(this::serve);
    }

    /** From now on, triggers use HTTPS, and each answer has 4 KiB of other fields before its value. */
    void secure() throws IOException {
        var front = new Wire(
                listener.socket().getLocalPort(),
                new Certificates().server().sslContext().getServerSocketFactory());
        origin = "https://127.0.0.1:" + front.port();
        otherFields = IntStream.range(100, 228)
                .mapToObj(i -> "\"queue-%d\":{\"depth\":%d},".formatted(i, i * 1_000_003))
                .collect(Collectors.joining());
    }

    String trigger(int source) {
        return Json.metricsApi(origin + "/" + source);
    }

    /** How many have been read at least once. */
    synchronized int polled() {
        return polled;
    }

    /** When the latest of them was first read. */
    synchronized Instant lastNewcomer() {
        return lastNewcomer;
    }

    synchronized List<Change> changes() {
        return List.copyOf(changes);
    }

    synchronized void startTiming() {
        intervals.clear();
        timing = true;
    }

    /** For each read of a healthy source since {@link #startTiming}, the time since the read before. */
    synchronized List<Duration> stopTiming() {
        timing = false;
        return List.copyOf(intervals);
    }

    /** How many healthy sources have gone unread for longer than this, which no interval would show. */
    synchronized long unreadFor(Duration time) {
        long now = System.nanoTime();
        return IntStream.range(0, lastRead.length)
                .filter(i -> health.apply(i) == Health.WELL && (lastRead[i] == 0 || now - lastRead[i] > time.toNanos()))
                .count();
    }

    private void serve() {
        try {
            while (true) {
                selector.select(this::handle, 50);
                while (!delayed.isEmpty() && System.nanoTime() - delayed.peek().due() >= 0) {
                    Delayed late = delayed.remove();
                    answer(late.channel(), late.source());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handle(SelectionKey key) {
        try {
            if (key.isAcceptable()) {
                listener.accept().configureBlocking(false).register(selector, SelectionKey.OP_READ, "");
            } else {
                receive(key);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The key's attachment is what has arrived of the request so far. */
    private void receive(SelectionKey key) throws IOException {
        var channel = (SocketChannel) key.channel();
        int length;
        try {
            length = channel.read(input.clear());
        } catch (IOException _) {
            length = -1;
        }
        if (length < 0) {
            channel.close();
            return;
        }
        String request = key.attachment() + new String(input.array(), 0, length, StandardCharsets.ISO_8859_1);
        if (!request.endsWith("\r\n\r\n")) {
            key.attach(request);
            return;
        }
        int source = Integer.parseInt(request, "GET /".length(), request.indexOf(" HTTP/"), 10);
        key.attach("");
        Health state = health.apply(source);
        noteRead(source, state);
        if (state == Health.WELL) {
            answer(channel, source);
        } else if (state == Health.SLOW) {
            delayed.add(new Delayed(System.nanoTime() + SLOW.toNanos(), channel, source));
        }
    }

    private void answer(SocketChannel channel, int source) throws IOException {
        int value = reading.applyAsInt(source);
        noteAnswer(source, Math.ceilDiv(value, Json.TARGET));
        String body = "{" + otherFields + "\"value\":" + value + "}";
        String response = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: " + body.length()
                + "\r\n\r\n" + body;
        try {
            channel.write(ByteBuffer.wrap(response.getBytes(StandardCharsets.ISO_8859_1)));
        } catch (IOException _) {
            // The reader gave up.
            channel.close();
        }
    }

    private synchronized void noteRead(int source, Health state) {
        long now = System.nanoTime();
        if (lastRead[source] == 0) {
            polled++;
            lastNewcomer = Instant.now();
        } else if (timing && state == Health.WELL) {
            intervals.add(Duration.ofNanos(now - lastRead[source]));
        }
        lastRead[source] = now;
    }

    private synchronized void noteAnswer(int source, int size) {
        if (size != lastSize[source]) {
            lastSize[source] = size;
            changes.add(new Change(source, Instant.now()));
        }
    }
}
