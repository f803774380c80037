package dev.sluice.cli;

import dev.sluice.resource.Crds;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "crds",
        description = {
            "Print the CustomResourceDefinitions.",
            "To install them: sluice crds | kubectl apply --server-side -f -"
        })
final class CrdsCommand implements Runnable {

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Override
    public void run() {
        Crds.KINDS.forEach(kind -> command.commandLine().getOut().print(Crds.yaml(kind)));
    }
}
