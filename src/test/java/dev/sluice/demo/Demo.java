package dev.sluice.demo;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * What {@code mvn spring-boot:test-run} starts: Sluice on a throwaway control plane, with the manifests of k8s/examples
 * and traffic for them. Sluice is a child process whose only kubeconfig is that control plane's.
 */
public final class Demo {
    private static final Pattern LOGIN_LINK = Pattern.compile("http://\\S+/login\\?code=\\w+(?=\\s)");

    private Demo() {}

    public static void main(String[] args) throws InterruptedException {
        try {
            run();
        } catch (IllegalStateException e) {
            // The servers' threads would keep the JVM alive after a failure.
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void run() throws InterruptedException {
        System.out.println("Starting a local control plane, queues, Prometheus and Sluice...");
        ControlPlane plane = ControlPlane.options().start();
        SluiceProcess sluice = SluiceProcess.on(plane)
                .fromClassPath()
                // It is on this class path only because a test generates the OpenAPI file with it.
                .set("springdoc.api-docs.enabled", false)
                .launch();
        var shop = new Shop(new TestNamespace(plane, "default"));
        sluice.server().awaitReady();
        Await.until("the login link", () -> !latestLink(sluice).isEmpty());
        shop.open();

        String link = latestLink(sluice);
        System.out.printf(
                """

                Dashboard (the link signs you in once):
                  %s

                kubectl, in another terminal:
                  export KUBECONFIG=%s
                  %s get scaledobjects,scaledjobs

                Send a message, which becomes a Job of "transcode":
                  curl %s -d Action=SendMessage -d MessageBody=hello

                Every two minutes "orders" wakes and sleeps, "thumbnails" loses its source and falls back, and
                "invoices" gets Jobs that never start. Some Jobs of "transcode" fail and retry.

                Sluice's log is %s
                Ctrl-C stops everything and deletes it.
                """,
                link,
                plane.kubeconfig(),
                plane.kubectlProgram(),
                shop.transcodeQueueUrl(),
                sluice.server().logFile());

        while (sluice.server().isAlive()) {
            // Signing out makes Sluice print a new link.
            if (!latestLink(sluice).equals(link)) {
                link = latestLink(sluice);
                System.out.println("Sign in again: " + link);
            }
            Thread.sleep(Duration.ofSeconds(2));
        }
        throw new IllegalStateException(
                "Sluice has stopped. Its log ends:\n" + sluice.server().logTail());
    }

    private static String latestLink(SluiceProcess sluice) {
        return LOGIN_LINK
                .matcher(sluice.log())
                .results()
                .reduce((_, later) -> later)
                .map(match -> match.group())
                .orElse("");
    }
}
