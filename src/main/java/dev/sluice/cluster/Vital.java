package dev.sluice.cluster;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs recurring work without which the process would look alive and never scale. */
public final class Vital {

    private static final Logger log = LoggerFactory.getLogger(Vital.class);

    /** EX_SOFTWARE in sysexits.h. */
    private static final int EXIT_STATUS = 70;

    private Vital() {}

    /** An exception is logged, so that the work can run again. An Error ends the process. */
    public static void run(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            log.error("A recurring task failed and will run again", e);
        } catch (Error e) {
            try {
                log.error("Sluice cannot go on", e);
            } finally {
                // Logging and shutdown hooks need memory, and the hooks wait for the thread that is failing here.
                Runtime.getRuntime().halt(EXIT_STATUS);
            }
        }
    }
}
