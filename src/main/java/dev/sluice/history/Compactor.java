package dev.sluice.history;

import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Keeps the H2 file in proportion to what it holds. H2 writes each commit to a new block, and reuses a block only when
 * every page in it has been replaced. Its own thread rewrites sparse blocks at a fixed pace, and knows nothing of
 * our limit. SQL can compact only a closed database, so this goes to the store itself.
 */
final class Compactor {

    private static final int LEAST_FILL_PERCENT = 60;
    private static final int STEP_BYTES = 2 << 20;

    private Compactor() {}

    /** Moves live pages out of the sparsest blocks, if blocks take more than allowed. True if it moved any. */
    static boolean step(JdbcTemplate jdbc, long allowed) {
        return Boolean.TRUE.equals(jdbc.execute((ConnectionCallback<Boolean>) connection -> {
            SessionLocal session =
                    (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
            MVStore store = session.getDatabase().getStore().getMvStore();
            long occupied = store.getFileStore().size() * store.getFillRate() / 100;
            return occupied > allowed && store.compact(LEAST_FILL_PERCENT, STEP_BYTES);
        }));
    }
}
