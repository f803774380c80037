package dev.sluice.trigger.broker;

import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.Wire;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntFunction;

/** A shared server behind a relay of the fixture's own, which is what goes down or hangs. */
public class RelayedFixture implements Fixture {
    /** Makes the source read as an amount. */
    public interface Setter {
        void set(long amount) throws Exception;
    }

    private final Wire wire;
    private final Map<String, String> metadata;
    private final String activationKey;
    private final Setter setter;
    private Map<String, String> auth = Map.of();
    private Map<String, String> wrongAuth;

    /** The metadata is made from the relay's port. */
    public RelayedFixture(Wire wire, IntFunction<Map<String, String>> metadata, String activationKey, Setter setter) {
        this.wire = wire;
        this.metadata = metadata.apply(wire.port());
        this.activationKey = activationKey;
        this.setter = setter;
    }

    public RelayedFixture password(String right) {
        return login(Map.of(), right);
    }

    public RelayedFixture login(Map<String, String> others, String password) {
        auth = Harness.with(others, "password", password);
        wrongAuth = Harness.with(others, "password", "not-the-password");
        return this;
    }

    @Override
    public Map<String, String> metadata() {
        return metadata;
    }

    @Override
    public Map<String, String> auth() {
        return auth;
    }

    @Override
    public Map<String, String> wrongAuth() {
        return wrongAuth;
    }

    @Override
    public String activationKey() {
        return activationKey;
    }

    @Override
    public void set(long amount) throws Exception {
        setter.set(amount);
    }

    @Override
    public Repair down() throws IOException, InterruptedException {
        return wire.down();
    }

    @Override
    public Repair hang() {
        return wire.hang();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        wire.close();
    }
}
