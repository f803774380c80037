package dev.sluice.trigger.broker;

import java.util.List;

/**
 * Servers of which any one will do. One that fails goes to the back, so a server that hangs uses up one read's
 * deadline and not every read's.
 */
public final class Candidates {
    private final List<Endpoint> servers;
    private volatile int preferred;

    public Candidates(List<Endpoint> servers) {
        this.servers = List.copyOf(servers);
    }

    /** The result from the first server that gives one, or else the last one's failure. */
    public <R> R first(Work<Endpoint, R> work) throws Exception {
        int start = preferred;
        for (int tried = 1; ; tried++) {
            try {
                return work.with(servers.get((start + tried - 1) % servers.size()));
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception e) {
                preferred = (start + tried) % servers.size();
                if (tried == servers.size() || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }
}
