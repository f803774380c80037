package dev.sluice.trigger.sql;

import dev.sluice.decision.Reading;
import dev.sluice.net.Deadline;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.broker.Candidates;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.Work;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Reads the one number that a query gives. */
final class Query implements Source {
    private static final Duration CANCEL_LIMIT = Duration.ofSeconds(1);

    private final Database database;
    private final Pool<Connection> connections;
    private final String sql;

    private Query(Database database, Pool<Connection> connections, String sql) {
        this.database = database;
        this.connections = connections;
        this.sql = sql;
    }

    static Source open(Database database, String sql, TriggerContext context) throws Exception {
        var guard = context.outbound().guard();
        return open(database, database, server -> database.connect(server, guard), sql, context);
    }

    /** @param key equal for triggers that log in alike */
    static Source open(
            Object key, Database database, Work<Endpoint, Connection> connect, String sql, TriggerContext context)
            throws Exception {
        var pool = context.clients().lease(key, () -> {
            var servers = new Candidates(database.servers());
            return new Pool<Connection>(() -> servers.first(connect), Connection::isClosed);
        });
        return new Query(database, pool.get(), sql).closing(pool);
    }

    @Override
    public Reading read() throws Exception {
        try {
            return Reading.of(connections.use(this::run));
        } catch (Exception e) {
            throw SqlFailures.explain(e, database);
        }
    }

    /**
     * The query has a thread of its own, so that this one is free to cancel it at the deadline. Only dropping the
     * connection would leave it running on the server, and each poll would add another.
     */
    private BigDecimal run(Connection connection) throws Exception {
        try (Statement statement = connection.createStatement()) {
            var query = new FutureTask<>(() -> number(statement));
            Threads.start(query);
            try {
                return query.get();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof Exception cause ? cause : e;
            } catch (InterruptedException e) {
                try (connection) {
                    cancel(statement, query);
                } finally {
                    Thread.currentThread().interrupt();
                }
                throw e;
            }
        }
    }

    private static void cancel(Statement statement, FutureTask<?> query) throws Exception {
        try {
            Deadline.within(CANCEL_LIMIT, () -> {
                statement.cancel();
                return true;
            });
        } finally {
            query.cancel(true);
        }
    }

    private BigDecimal number(Statement statement) throws SQLException {
        statement.setEscapeProcessing(false);
        statement.setMaxRows(1);
        if (!statement.execute(sql)) {
            throw ReadException.source("the query returned no result; it must be one SELECT");
        }
        try (ResultSet rows = statement.getResultSet()) {
            int columns = rows.getMetaData().getColumnCount();
            if (columns != 1) {
                throw ReadException.source("the query returned " + columns + " columns; it must return one");
            }
            if (!rows.next()) {
                throw ReadException.source("the query returned no row");
            }
            String value = rows.getString(1);
            if (value == null) {
                throw ReadException.source("the query returned NULL; use COALESCE(…, 0) if that means no work");
            }
            return Numbers.decimal(value)
                    .orElseThrow(() -> ReadException.source("the query returned something that is not a number"));
        }
    }
}
