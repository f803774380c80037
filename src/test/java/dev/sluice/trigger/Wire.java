package dev.sluice.trigger;

import dev.sluice.testkit.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ServerSocketFactory;

/** A TCP relay in front of a shared server, so that one test can lose the server while the others keep it. */
public final class Wire implements AutoCloseable {

    private final int port = Ports.free();
    private final int target;
    private final ServerSocketFactory listeners;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger accepted = new AtomicInteger();
    private volatile CountDownLatch gate = new CountDownLatch(0);
    private ServerSocket listener;
    private Thread acceptor;

    /** Relays to a port on the loopback address. */
    public Wire(int target) throws IOException {
        this(target, ServerSocketFactory.getDefault());
    }

    /** With a factory of TLS sockets, it puts TLS in front of a plain server. */
    public Wire(int target, ServerSocketFactory listeners) throws IOException {
        this.target = target;
        this.listeners = listeners;
        listen();
    }

    public int port() {
        return port;
    }

    /** How many connections have been made through it. */
    public int connections() {
        return accepted.get();
    }

    /** Drops all connections and refuses new ones. */
    public Fixture.Repair down() throws IOException, InterruptedException {
        close();
        return this::listen;
    }

    /** Keeps connections open and holds back every byte. */
    public Fixture.Repair hang() {
        var closed = new CountDownLatch(1);
        gate = closed;
        return closed::countDown;
    }

    private void listen() throws IOException {
        var socket = listeners.createServerSocket(port, 256, InetAddress.getLoopbackAddress());
        listener = socket;
        acceptor = Thread.startVirtualThread(() -> {
            while (!socket.isClosed()) {
                try {
                    relay(socket.accept());
                } catch (IOException e) {
                    // The listener was closed, or the server is down and the client has been dropped.
                }
            }
        });
    }

    private void relay(Socket client) throws IOException {
        accepted.incrementAndGet();
        Socket server;
        try {
            server = new Socket(InetAddress.getLoopbackAddress(), target);
        } catch (IOException e) {
            client.close();
            throw e;
        }
        Collections.addAll(sockets, client, server);
        Thread.startVirtualThread(() -> pump(client, server));
        Thread.startVirtualThread(() -> pump(server, client));
    }

    private void pump(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[8192];
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                gate.await();
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException | InterruptedException e) {
            // Either end has gone, and both are closed now.
        } finally {
            sockets.remove(from);
        }
    }

    @Override
    public void close() throws IOException, InterruptedException {
        listener.close();
        acceptor.join();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
