package dev.sluice.trigger.broker;

/** Something done with a connection or a server, which may fail. */
public interface Work<T, R> {
    R with(T subject) throws Exception;
}
