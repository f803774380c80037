package dev.sluice.trigger;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Clients, connections and token caches that sources share. One is closed when its last user lets go of it. */
public final class SharedClients {

    private static final System.Logger LOG = System.getLogger(SharedClients.class.getName());

    private final Map<Object, Entry> entries = new HashMap<>();

    /**
     * Takes a share of the client for a key, creating it if there is none.
     *
     * @param key a record of the caller's own, holding everything that the client is made from, credentials included
     * @param create gives the client, which is closed in the end if it is AutoCloseable
     */
    public <T> Lease<T> lease(Object key, Callable<T> create) throws Exception {
        Entry entry;
        synchronized (entries) {
            entry = entries.computeIfAbsent(key, Entry::new);
            entry.users++;
        }
        boolean leased = false;
        try {
            @SuppressWarnings("unchecked") // A key's type belongs to one caller, who always creates the same type.
            T client = (T) entry.client(create);
            leased = true;
            return new Lease<>(client, () -> release(entry));
        } finally {
            if (!leased) {
                release(entry);
            }
        }
    }

    /** How many clients are open. */
    public int size() {
        synchronized (entries) {
            return entries.size();
        }
    }

    private void release(Entry entry) {
        synchronized (entries) {
            if (--entry.users > 0) {
                return;
            }
            entries.remove(entry.key);
        }
        if (entry.client instanceof AutoCloseable client) {
            try {
                client.close();
            } catch (Exception e) {
                LOG.log(
                        System.Logger.Level.DEBUG,
                        "Closing a client failed with {0}",
                        e.getClass().getName());
            }
        }
    }

    private static final class Entry {
        private final Object key;
        private final ReentrantLock creating = new ReentrantLock();
        private int users;
        private volatile @Nullable Object client;

        Entry(Object key) {
            this.key = key;
        }

        /** Creating may mean connecting, so it holds up only those who want this same client. */
        Object client(Callable<?> create) throws Exception {
            creating.lockInterruptibly();
            try {
                Object existing = client;
                if (existing == null) {
                    existing = requireNonNull(create.call());
                    client = existing;
                }
                return existing;
            } finally {
                creating.unlock();
            }
        }
    }

    /** One user's share of a client. Closing it twice does no harm. */
    public static final class Lease<T> implements AutoCloseable {
        private final T client;
        private final Runnable release;
        private final AtomicBoolean closed = new AtomicBoolean();

        private Lease(T client, Runnable release) {
            this.client = client;
            this.release = release;
        }

        public T get() {
            return client;
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                release.run();
            }
        }
    }
}
