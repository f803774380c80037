package dev.sluice.testkit;

import java.io.UncheckedIOException;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;

/** A Linux network namespace with loopback and nothing else, for a program that cannot be told where to listen. */
public final class LoopbackNetwork {
    private LoopbackNetwork() {}

    /** The command, to be run in a new such namespace. Its programs must be installed already. */
    public static List<String> around(List<String> command) {
        Programs.required("ip", "sudo apt-get install iproute2");
        var wrapped = new ArrayList<>(List.of(
                Programs.required("unshare", "sudo apt-get install util-linux").toString(), "--net"));
        if (!System.getProperty("user.name").equals("root")) {
            wrapped.add("--map-root-user");
        }
        wrapped.addAll(List.of("sh", "-c", "ip link set lo up && exec \"$@\"", "sh"));
        wrapped.addAll(command);
        return wrapped;
    }

    /** Fails unless this JVM has no address but loopback. */
    static void require(String why) {
        try {
            if (NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .anyMatch(address -> !address.isLoopbackAddress())) {
                throw new IllegalStateException(
                        why + ", so run this as: unshare --net sh -c 'ip link set lo up && exec \"$@\"' sh COMMAND");
            }
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }
}
