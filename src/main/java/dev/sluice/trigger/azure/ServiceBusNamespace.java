package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;

import com.azure.core.exception.ResourceNotFoundException;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.messaging.servicebus.administration.ServiceBusAdministrationClient;
import com.azure.messaging.servicebus.administration.ServiceBusAdministrationClientBuilder;
import com.azure.messaging.servicebus.administration.models.NamespaceType;
import com.azure.messaging.servicebus.administration.models.QueueRuntimeProperties;
import com.azure.messaging.servicebus.administration.models.SubscriptionRuntimeProperties;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.Renewed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A Service Bus namespace's management API, under one credential. A null topic stands for the namespace's queues. */
final class ServiceBusNamespace implements AutoCloseable {
    /** The Standard tier allows 100, out of the same budget as the user's messages. */
    private static final int READS_PER_SECOND = 9;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);
    private static final Duration KIND_RECHECK = Duration.ofMinutes(10);

    /** The rate limit is the namespace's, whatever the credential. */
    private record PacerKey(URI address) {}

    private final MessagingAccess access;
    private final Lease<Pacer> pacer;
    private final ServiceBusAdministrationClient client;
    private final @Nullable Renewed<NamespaceType> kind;

    ServiceBusNamespace(MessagingAccess access, TriggerContext context) throws Exception {
        this.access = access;
        pacer = context.clients()
                .lease(
                        new PacerKey(access.address),
                        () -> new Pacer(READS_PER_SECOND, LONGEST_WAIT, System.nanoTime()));
        client = new ServiceBusAdministrationClientBuilder()
                .endpoint(access.address.toString())
                .pipeline(new HttpPipelineBuilder()
                        .httpClient(new ServiceBusTransport(context.outbound(), access, pacer.get()))
                        .build())
                .buildClient();
        boolean unproven =
                access.isOwnIdentity() && !context.outbound().listedForOwnIdentity(Urls.host(access.address));
        Clock clock = context.clock();
        kind = unproven
                ? new Renewed<>(
                        clock,
                        () -> Renewed.Held.until(askKind(), clock.instant().plus(KIND_RECHECK)))
                : null;
    }

    boolean canList() {
        return access.entityPath == null;
    }

    long count(@Nullable String topic, String name) throws IOException {
        requireMessaging();
        return topic == null
                ? explained(
                        "queue " + name,
                        () -> client.getQueueRuntimeProperties(name).getActiveMessageCount())
                : explained(
                        "subscription " + name + " in topic " + topic,
                        () -> client.getSubscriptionRuntimeProperties(topic, name)
                                .getActiveMessageCount());
    }

    /** Passes on each entity's name and count. The SDK fetches the next page when one is used up. */
    void list(@Nullable String topic, ObjLongConsumer<String> each) throws IOException {
        requireMessaging();
        explained(topic == null ? "list of queues" : "topic " + topic, () -> {
            if (topic == null) {
                client.listQueues()
                        .forEach(queue -> each.accept(
                                queue.getName(), new QueueRuntimeProperties(queue).getActiveMessageCount()));
            } else {
                client.listSubscriptions(topic)
                        .forEach(subscription -> each.accept(
                                subscription.getSubscriptionName(),
                                new SubscriptionRuntimeProperties(subscription).getActiveMessageCount()));
            }
            return true;
        });
    }

    /**
     * Azure Relay shares Service Bus's domain, and hands a request for a named path to a customer's own server, headers
     * and all. So Sluice's token goes to no named path until Azure itself has said what kind of namespace this is.
     */
    private void requireMessaging() throws IOException {
        if (kind != null && !NamespaceType.MESSAGING.equals(kind.get())) {
            throw ReadException.invalid("Sluice's own identity is not sent to " + Urls.host(access.address)
                    + ": it is not a Service Bus namespace, and the administrator does not list it");
        }
    }

    private NamespaceType askKind() throws IOException {
        try {
            return explained(
                    "such namespace", () -> client.getNamespaceProperties().getNamespaceType());
        } catch (OutboundException e) {
            if (e.kind() != OutboundException.Kind.DENIED) {
                throw e;
            }
            throw ReadException.credential(
                    "Sluice's identity may not read the properties of " + Urls.host(access.address)
                            + ": give it a role on the whole namespace, or have the administrator list that host");
        }
    }

    private static <T> T explained(String entity, Supplier<T> call) throws IOException {
        try {
            return call.get();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (ReadException e) {
            throw e;
        } catch (ServiceBusTransport.NotFound | ResourceNotFoundException e) {
            throw ReadException.source("Service Bus has no " + entity);
        } catch (RuntimeException e) {
            // The SDK throws anything from a parser's error to a NullPointerException, and may quote the answer.
            throw ReadException.source("Service Bus's answer for the " + entity
                    + " has no message counts, which it gives only for the Manage right");
        }
    }

    @Override
    public void close() {
        pacer.close();
        access.close();
    }
}
