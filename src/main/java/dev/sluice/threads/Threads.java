package dev.sluice.threads;

import java.util.concurrent.ThreadFactory;

/**
 * Makes all of Sluice's threads, each with Sluice's own class loader as its context loader.
 *
 * <p>A thread would otherwise take that loader from whichever thread made it, and a pool makes its threads for whoever
 * first gives it work. If that is one of the JDK's, the loader cannot see the libraries inside the jar, and a client that
 * looks classes up by name, as Kafka's does, fails until the next restart.
 */
public final class Threads {

    private static final ThreadFactory VIRTUAL = virtual("");

    private Threads() {}

    public static ThreadFactory virtual(String name) {
        return withOwnLoader(Thread.ofVirtual().name(name).factory());
    }

    public static ThreadFactory daemon(String name) {
        return withOwnLoader(Thread.ofPlatform().name(name).daemon().factory());
    }

    /** Runs the task on a new virtual thread. */
    public static void start(Runnable task) {
        VIRTUAL.newThread(task).start();
    }

    private static ThreadFactory withOwnLoader(ThreadFactory factory) {
        return task -> {
            Thread thread = factory.newThread(task);
            thread.setContextClassLoader(Threads.class.getClassLoader());
            return thread;
        };
    }
}
