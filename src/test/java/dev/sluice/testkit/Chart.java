package dev.sluice.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Helm chart, driven by the real helm. No kubelet runs its pod, so a test runs the jar in the pod's place. */
public final class Chart {

    private static final Path HELM = Programs.condaPinned("helm", "kubernetes-helm=4.2.0");

    private Chart() {}

    /** Each value is as for {@code --set}. */
    public static Command.Result template(String... values) {
        return helm(Path.of("none"), List.of("template", "sluice", "k8s/chart", "--namespace=sluice"), values);
    }

    /** Installs the release "sluice", and gives a Sluice with the pod's arguments and its service account's rights. */
    public static SluiceProcess.Options install(TestNamespace home, String... values) {
        ControlPlane plane = home.plane();
        helm(plane.kubeconfig(), List.of("install", "sluice", "k8s/chart", "--namespace=" + home.name()), values)
                .outputOrThrow();
        String token =
                home.kubectl("create", "token", "sluice", "--duration=24h").strip();
        SluiceProcess.Options options = SluiceProcess.on(plane).kubeconfig(plane.kubeconfig(token));
        for (String argument : home.client()
                .apps()
                .deployments()
                .inNamespace(home.name())
                .withName("sluice")
                .require()
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .getFirst()
                .getArgs()) {
            String[] setting = argument.substring(2).split("=", 2);
            options.set(setting[0], setting[1]);
        }
        return options.set("management.server.port", Ports.free());
    }

    public static void uninstall(TestNamespace home) {
        helm(home.plane().kubeconfig(), List.of("uninstall", "sluice", "--namespace=" + home.name()))
                .outputOrThrow();
    }

    private static Command.Result helm(Path kubeconfig, List<String> arguments, String... values) {
        var command = new ArrayList<>(List.of(HELM.toString()));
        command.addAll(arguments);
        Stream.of(values).forEach(value -> command.add("--set=" + value));
        var process = new ProcessBuilder(command);
        process.environment()
                .putAll(Map.of(
                        "KUBECONFIG",
                        kubeconfig.toString(),
                        "HOME",
                        Scratch.directory("helm").toString()));
        Command.Result result = Command.run(process, "");
        // The chart's definitions folder is a link, which helm remarks on.
        return new Command.Result(result.exitCode(), result.output().replaceAll("(?m)^level=INFO .*\n", ""));
    }
}
