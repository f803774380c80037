package dev.sluice.web.access;

import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.cloud.CloudPlatform;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriComponentsBuilder;

/** Where Sluice listens, as far as that changes whom it answers. */
@Component
class Listener {

    private static final Set<String> LOOPBACK_NAMES = Set.of("localhost", "127.0.0.1", "[::1]");

    private final Environment environment;
    private final ServerProperties server;

    Listener(Environment environment, ServerProperties server) {
        this.environment = environment;
        this.server = server;
    }

    boolean outsideCluster() {
        return !CloudPlatform.KUBERNETES.isActive(environment);
    }

    /**
     * Whether a request to a loopback server names some other host. A web page can point its own name at 127.0.0.1
     * (DNS rebinding), and the browser then lets it read the answers; the Host header is what gives it away.
     */
    boolean isForeign(HttpServletRequest request) {
        InetAddress address = server.getAddress();
        if (address == null || !address.isLoopbackAddress() || !outsideCluster()) {
            return false;
        }
        String host = request.getServerName().toLowerCase(Locale.ROOT);
        return !LOOPBACK_NAMES.contains(host) && !host.equals(address.getHostAddress());
    }

    boolean isManagementPort(HttpServletRequest request) {
        String port = String.valueOf(request.getLocalPort());
        return port.equals(environment.getProperty("local.management.port")) && !port.equals(serverPort());
    }

    String url() {
        InetAddress address = server.getAddress();
        String host = address == null || address.isAnyLocalAddress() ? "localhost" : address.getHostAddress();
        return UriComponentsBuilder.newInstance()
                .scheme(server.getSsl() != null && server.getSsl().isEnabled() ? "https" : "http")
                .host(host.contains(":") ? "localhost" : host)
                .port(serverPort())
                .path(environment.getProperty("server.servlet.context-path", ""))
                .toUriString();
    }

    private @Nullable String serverPort() {
        return environment.getProperty("local.server.port");
    }
}
