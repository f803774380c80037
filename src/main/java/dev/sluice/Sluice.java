package dev.sluice;

import dev.sluice.cli.Commands;
import dev.sluice.threads.Carriers;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Runs a command, or with none, the autoscaler. */
@SpringBootApplication(proxyBeanMethods = false)
public final class Sluice {

    private Sluice() {}

    public static void main(String[] args) {
        if (Commands.handles(args)) {
            System.exit(Commands.run(args));
        }
        Carriers.raiseLimit();
        SpringApplication.run(Sluice.class, args);
    }
}
