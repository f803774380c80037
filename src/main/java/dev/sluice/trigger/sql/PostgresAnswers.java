package dev.sluice.trigger.sql;

import dev.sluice.trigger.ReadException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Follows the headers of PostgreSQL's messages, and ends an answer that is too large before the driver sees its length.
 * The driver limits only rows: it would make room for an error that quotes a gigabyte, or collect notices without end.
 */
final class PostgresAnswers extends InputStream {
    private static final int MAX_BYTES = 1 << 20;

    private static final int HEADER_BYTES = 5;
    private static final int READY_FOR_QUERY = 'Z';

    private final InputStream in;
    private boolean negotiating;
    private boolean encrypted;
    private int headerRead;
    private int type;
    private long length;
    private long bodyLeft;
    private long answerBytes;

    /** @param negotiating whether the first byte may be the server's yes or no to TLS, which has no header */
    PostgresAnswers(InputStream in, boolean negotiating) {
        this.in = in;
        this.negotiating = negotiating;
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int size) throws IOException {
        int count = in.read(buffer, offset, size);
        for (int i = 0; i < count && !encrypted; i++) {
            follow(buffer[offset + i] & 0xff);
        }
        return count;
    }

    private void follow(int next) throws IOException {
        if (negotiating) {
            negotiating = false;
            // From here on another of these follows the messages, above the TLS layer.
            encrypted = next == 'S';
            if (encrypted || next == 'N') {
                return;
            }
        }
        if (bodyLeft > 0) {
            bodyLeft--;
        } else if (headerRead++ == 0) {
            type = next;
            length = 0;
        } else {
            length = length << 8 | next;
            if (headerRead == HEADER_BYTES) {
                headerRead = 0;
                bodyLeft = length - Integer.BYTES;
                answerBytes = (type == READY_FOR_QUERY ? 0 : answerBytes) + 1 + length;
                if (answerBytes > MAX_BYTES) {
                    throw new IOException(
                            ReadException.source("the server's answer is larger than 1 MiB, or is not PostgreSQL's"));
                }
            }
        }
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
