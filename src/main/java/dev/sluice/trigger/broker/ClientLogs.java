package dev.sluice.trigger.broker;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/**
 * Client libraries log each reconnection attempt, with the server's own words. A failed read is reported in the
 * resource's status instead.
 */
public final class ClientLogs {
    /** The JDK forgets the level of a logger that nobody holds. */
    private static final Map<String, java.util.logging.Logger> JDK_LOGGERS = new ConcurrentHashMap<>();

    private ClientLogs() {}

    /** Turns a library's log off, unless the administrator has set a level for it. */
    public static void silence(String library) {
        if (LoggerFactory.getLogger(library) instanceof Logger logger && logger.getLevel() == null) {
            logger.setLevel(Level.OFF);
            // gRPC and PostgreSQL's driver log through the JDK.
            JDK_LOGGERS
                    .computeIfAbsent(library, java.util.logging.Logger::getLogger)
                    .setLevel(java.util.logging.Level.OFF);
        }
    }
}
