package dev.sluice.trigger;

import javax.net.ssl.SSLContext;

/** A fixture whose source is a {@link StandIn} that answers with the amount last set. */
public abstract class StandInFixture implements Fixture {

    private volatile long amount;
    private final String activationKey;
    public final StandIn server;

    protected StandInFixture(String activationKey) {
        this(activationKey, null);
    }

    /** Over HTTPS, unless the context is null. */
    protected StandInFixture(String activationKey, SSLContext tls) {
        this.activationKey = activationKey;
        StandIn.Handler handler = call -> answer(call, amount);
        server = tls == null ? StandIn.http(handler) : StandIn.https(tls, handler);
    }

    protected abstract StandIn.Reply answer(StandIn.Call call, long amount) throws Exception;

    @Override
    public String activationKey() {
        return activationKey;
    }

    @Override
    public void set(long next) {
        amount = next;
    }

    @Override
    public Repair down() {
        return server.down();
    }

    @Override
    public Repair hang() {
        return server.hang();
    }

    @Override
    public void close() {
        server.close();
    }
}
