package dev.sluice.trigger.cloud;

import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Wire;
import java.io.IOException;

/** A fixture whose server is reached through a {@link Wire}, which supplies the faults. */
public abstract class WiredFixture implements Fixture {
    protected final Wire wire;
    private final String activationKey;
    private final AutoCloseable[] servers;

    protected WiredFixture(int port, String activationKey, AutoCloseable... servers) throws IOException {
        this.wire = new Wire(port);
        this.activationKey = activationKey;
        this.servers = servers;
    }

    @Override
    public String activationKey() {
        return activationKey;
    }

    @Override
    public Repair down() throws Exception {
        return wire.down();
    }

    @Override
    public Repair hang() {
        return wire.hang();
    }

    @Override
    public void close() throws Exception {
        wire.close();
        for (AutoCloseable server : servers) {
            server.close();
        }
    }
}
