package dev.sluice.control;

import dev.sluice.cluster.Allowance;
import dev.sluice.cluster.Authentications;
import dev.sluice.cluster.Autoscalers;
import dev.sluice.cluster.Connection;
import dev.sluice.cluster.Discovery;
import dev.sluice.cluster.EventWriter;
import dev.sluice.cluster.JobWatch;
import dev.sluice.cluster.KedaPresence;
import dev.sluice.cluster.Leadership;
import dev.sluice.cluster.Manifest;
import dev.sluice.cluster.PodSets;
import dev.sluice.cluster.StatusWriter;
import dev.sluice.cluster.Vital;
import dev.sluice.cluster.Watch;
import dev.sluice.cluster.Workloads;
import dev.sluice.credentials.CredentialResolver;
import dev.sluice.credentials.KeyedData;
import dev.sluice.decision.Plain;
import dev.sluice.decision.ResourceId;
import dev.sluice.history.Recorder;
import dev.sluice.history.SharedState;
import dev.sluice.net.Outbound;
import dev.sluice.threads.Carriers;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.SharedClients;
import dev.sluice.trigger.TriggerContext;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Connects the watches to the cycles, and starts and stops them as the Lease and KEDA come and go. */
final class Controller implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(Controller.class);
    private static final String VERSION =
            Objects.requireNonNullElse(Controller.class.getPackage().getImplementationVersion(), "unpackaged");

    private final Settings settings;
    private final Registry registry = new Registry();
    private final Leadership leadership;
    private final Services services;
    private final Mirror mirror;
    private final AuthenticationUpkeep upkeep;
    private final List<Watch<?>> required = new ArrayList<>();
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(4, Threads.daemon("chores"));

    private volatile boolean running;
    private volatile boolean synced;
    private volatile Optional<String> problem = Optional.empty();

    Controller(
            Settings settings,
            KubernetesClient client,
            Outbound outbound,
            Recorder recorder,
            SharedState shared,
            MeterRegistry meters) {
        this.settings = settings;
        String home = settings.ownNamespace(client);
        String identity = Objects.requireNonNullElse(System.getenv("HOSTNAME"), "sluice") + "_" + UUID.randomUUID();
        leadership = new Leadership(client, home, settings.leaseName(), identity);
        Connection connection = Connection.of(client, settings.namespaces(), leadership::held);
        Clock clock = Clock.tickMillis(ZoneOffset.UTC);

        KedaPresence keda = new KedaPresence(
                connection, settings.keda().namespace(), settings.keda().quietPeriod());
        Authentications authentications = new Authentications(connection);
        KeyedData data = KeyedData.of(connection);
        PodSets pods = new PodSets(connection);
        ClusterReader reader = new ClusterReader(connection, pods, data, registry);
        SharedClients clients = new SharedClients();
        Function<ResourceId, TriggerContext> contexts =
                owner -> new TriggerContext(outbound, clients, System.getenv(), clock, owner, reader);
        CredentialResolver credentials = new CredentialResolver(
                data,
                authentications,
                home,
                settings.clusterObjectNamespace().isEmpty() ? home : settings.clusterObjectNamespace(),
                settings.credentials(),
                contexts);

        services = new Services(
                clock,
                new Schedule(meters),
                new Authority(settings, leadership, keda),
                registry,
                connection,
                new Workloads(connection, new Discovery(connection), registry::targetChanged),
                new Autoscalers(connection, registry::rivalsChanged),
                new JobWatch(connection, registry),
                pods,
                credentials,
                new Sources(contexts),
                new StatusWriter(connection),
                new EventWriter(connection),
                recorder,
                new Allowance(200, Duration.ofMillis(200)),
                new Allowance(10, Duration.ofSeconds(1)),
                !settings.labelSelector().isEmpty());
        mirror = new Mirror(shared, registry, settings.shard());
        upkeep = new AuthenticationUpkeep(settings, services.authority(), registry, authentications);

        for (ResourceId.Kind kind : ResourceId.Kind.values()) {
            required.add(Manifest.watch(
                    connection,
                    kind,
                    settings.labelSelector(),
                    VERSION,
                    (key, before, after) -> registry.manifestChanged(services, key, before, after)));
        }
        required.addAll(authentications.watches());
        required.addAll(services.workloads().watches());
        required.addAll(services.jobs().watches());
        required.add(services.autoscalers().watch());
        required.add(keda.watch());
    }

    @Override
    public void start() {
        running = true;
        required.forEach(Watch::start);
        services.jobs().causes().start();
        every(Duration.ofMillis(100), this::supervise);
        every(Duration.ofMillis(200), new Carriers()::check);
        every(Duration.ofSeconds(1), () -> mirror.exchange(Instant.now()));
        every(Duration.ofSeconds(1), () -> services.credentials().refresh(Threads::start));
        every(Duration.ofSeconds(5), upkeep::run);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A chore's failure is logged, and it ends with the executor.
    private void every(Duration period, Runnable chore) {
        chores.scheduleWithFixedDelay(() -> Vital.run(chore), 0, period.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void supervise() {
        if (!synced && required.stream().allMatch(Watch::synced)) {
            synced = true;
            log.info(
                    "Watching {} in {}{}",
                    Plain.count(registry.all().count(), "resource"),
                    settings.namespaces().isEmpty() ? "all namespaces" : String.join(", ", settings.namespaces()),
                    settings.mode() == Settings.Mode.OBSERVE ? ", in observe mode" : "");
            // Only now, so that a replica which cannot see the cluster never keeps the Lease from one that can.
            if (settings.mode() == Settings.Mode.CONTROL) {
                leadership.start();
            }
        }
        Authority authority = services.authority();
        boolean kedaBefore = authority.kedaInstalled();
        if (authority.refresh(synced)) {
            registry.all().forEach(Cycle::begin);
        }
        if (authority.kedaInstalled() != kedaBefore) {
            log.info(
                    kedaBefore
                            ? "KEDA has stopped renewing its Lease"
                            : "KEDA is installed, so Sluice only observes, except in namespaces listed in sluice.keda.handed-over");
        }
        Optional<String> now = required.stream()
                .flatMap(watch -> watch.problem().stream())
                .findFirst()
                .or(leadership::problem);
        if (now.isPresent() != problem.isPresent() || (!synced && !now.equals(problem))) {
            now.ifPresentOrElse(
                    text -> log.warn("{} Sluice keeps trying.", text.endsWith(".") ? text : text + ";"),
                    () -> log.info("The cluster can be reached"));
        }
        problem = now;
    }

    /** Whether the caches are full. It stays so while the API server is away, and for a standby. */
    boolean ready() {
        return synced;
    }

    Fleet fleet() {
        return new LiveFleet(registry, mirror, () -> problem);
    }

    Services services() {
        return services;
    }

    @Override
    public void stop() {
        running = false;
        chores.shutdownNow();
        services.schedule().close();
        leadership.close();
        required.forEach(Watch::close);
        services.jobs().causes().close();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Stops first, so that the Lease is handed over before the web server and history wind down. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE;
    }
}
