package dev.sluice.trigger.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Takes the JVM's time zone out of the driver's start-up message, for which the driver has no setting. That zone would
 * override the server's, and so shift {@code current_date} and every comparison of a plain timestamp with {@code now()}.
 */
final class PostgresStartup extends FilterOutputStream {
    /** The message's length, and the protocol's major and minor version. */
    private static final int HEADER_BYTES = 8;

    private static final int MAJOR_VERSION = 3;

    PostgresStartup(OutputStream out) {
        super(out);
    }

    /** The driver writes the message in one piece. Any other message, and a TLS record, starts with a type. */
    @Override
    public void write(byte[] buffer, int offset, int size) throws IOException {
        var message = ByteBuffer.wrap(buffer);
        if (size <= HEADER_BYTES
                || message.getInt(offset) != size
                || message.getShort(offset + Integer.BYTES) != MAJOR_VERSION) {
            out.write(buffer, offset, size);
            return;
        }
        String[] fields = new String(buffer, offset + HEADER_BYTES, size - HEADER_BYTES, ISO_8859_1).split("\0", -1);
        var kept = new StringBuilder();
        for (int name = 0; !fields[name].isEmpty(); name += 2) {
            if (!fields[name].equals("TimeZone")) {
                kept.append(fields[name]).append('\0').append(fields[name + 1]).append('\0');
            }
        }
        byte[] body = kept.append('\0').toString().getBytes(ISO_8859_1);
        out.write(ByteBuffer.allocate(HEADER_BYTES + body.length)
                .putInt(HEADER_BYTES + body.length)
                .putInt(message.getInt(offset + Integer.BYTES))
                .put(body)
                .array());
    }
}
