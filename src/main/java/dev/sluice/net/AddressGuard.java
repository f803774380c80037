package dev.sluice.net;

import dev.sluice.threads.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Resolves names, and refuses the addresses at which a node hands out its own cloud credentials. HTTP connections are
 * made to the very addresses that were checked, so a name cannot change its answer in between.
 */
public final class AddressGuard {

    /** A name service. */
    public interface Resolver {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    /** Metadata services outside the link-local ranges: AWS (two), Google, Azure, Alibaba and Oracle (two). */
    private static final Set<InetAddress> METADATA_SERVICES = Stream.of(
                    "fd00:ec2::254",
                    "fd00:ec2::23",
                    "fd20:ce::254",
                    "168.63.129.16",
                    "100.100.100.200",
                    "192.0.0.192",
                    "fd00:c1::a9fe:a9fe")
            .map(InetAddress::ofLiteral)
            .collect(Collectors.toUnmodifiableSet());

    private static final Set<String> METADATA_NAMES = Set.of("metadata.google.internal", "metadata.goog");

    /** IPv6 prefixes under which the last four bytes are an IPv4 address: NAT64 and the IPv4-compatible form. */
    private static final List<byte[]> IPV4_PREFIXES =
            List.of(InetAddress.ofLiteral("64:ff9b::").getAddress(), new byte[16]);

    private static final Pattern LITERAL = Pattern.compile("\\d+\\.\\d+\\.\\d+\\.\\d+|.*:.*");

    private final Resolver resolver;
    private final Map<String, FutureTask<InetAddress[]>> lookups = new ConcurrentHashMap<>();

    AddressGuard(Resolver resolver) {
        this.resolver = resolver;
    }

    /** The host's addresses, provided that none of them is refused. */
    public List<InetAddress> resolve(String host) throws IOException {
        if (METADATA_NAMES.contains(Urls.canonicalHost(host)) || isRefusedInOldNotation(host)) {
            throw refusal(host);
        }
        List<InetAddress> addresses = lookUp(host);
        for (InetAddress address : addresses) {
            if (isRefused(address)) {
                throw refusal(host);
            }
        }
        return addresses;
    }

    /** For a client that resolves the host itself, or has a proxy do so: a name that is unknown here passes. */
    public void check(String host) throws IOException {
        try {
            resolve(host);
        } catch (UnknownHostException e) {
            // Whoever connects reports an unknown name, in its own words.
        }
    }

    /** Whether the address is link-local or belongs to a cloud's metadata service. */
    public static boolean isRefused(InetAddress address) throws UnknownHostException {
        byte[] bytes = address.getAddress();
        if (bytes.length == 16
                && IPV4_PREFIXES.stream().anyMatch(prefix -> Arrays.equals(prefix, 0, 12, bytes, 0, 12))) {
            return isRefused(InetAddress.getByAddress(Arrays.copyOfRange(bytes, 12, 16)));
        }
        return address.isLinkLocalAddress() || METADATA_SERVICES.contains(address);
    }

    /** Java takes 0xa9fea9fe for an unknown name, but a proxy may take it for an address. */
    private static boolean isRefusedInOldNotation(String host) throws UnknownHostException {
        try {
            return !host.isEmpty()
                    && Character.isDigit(host.charAt(0))
                    && isRefused(Inet4Address.ofPosixLiteral(Urls.canonicalHost(host)));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /**
     * A look-up blocks in native code, where it would hold a carrier thread and with it, on one core, every other read.
     * So it runs on a platform thread, one for each name however many callers wait.
     */
    private List<InetAddress> lookUp(String host) throws IOException {
        if (LITERAL.matcher(host).matches()) {
            try {
                return List.of(InetAddress.ofLiteral(host));
            } catch (IllegalArgumentException e) {
                throw new UnknownHostException(host);
            }
        }
        var mine = new FutureTask<InetAddress[]>(() -> {
            try {
                return resolver.resolve(host);
            } finally {
                lookups.remove(host);
            }
        });
        FutureTask<InetAddress[]> running = lookups.putIfAbsent(host, mine);
        if (running == null) {
            Threads.daemon("dns").newThread(mine).start();
        }
        try {
            return List.of((running == null ? mine : running).get());
        } catch (ExecutionException e) {
            throw new UnknownHostException(host);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the look-up of " + host + " was cut short");
        }
    }

    private static OutboundException refusal(String host) {
        return new OutboundException(
                OutboundException.Kind.REFUSED,
                host + " is a link-local or cloud metadata address, which Sluice does not connect to");
    }
}
