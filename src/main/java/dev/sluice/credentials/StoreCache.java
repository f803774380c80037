package dev.sluice.credentials;

import dev.sluice.cluster.Authentications;
import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.TriggerContext;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The values of each store of each authentication object that is in use. */
final class StoreCache {

    /** @param variant tells apart several uses of one field, such as under each workload's own role */
    record Slot(Authentications.Name owner, String field, String variant) {}

    private record Entry(AuthenticationSpec spec, @Nullable Object login, KeptValues values) {
        boolean isFor(AuthenticationSpec otherSpec, @Nullable Object otherLogin) {
            return Objects.equals(spec, otherSpec) && Objects.equals(login, otherLogin);
        }
    }

    private final Authentications authentications;
    private final Map<Slot, Entry> entries = new ConcurrentHashMap<>();

    StoreCache(Authentications authentications) {
        this.authentications = authentications;
    }

    /** @param login what the store is opened with besides the spec; it is opened again when either changes */
    Map<String, Credentials.Value> get(
            Slot slot, AuthenticationSpec spec, @Nullable Object login, TriggerContext context, Callable<Store> open) {
        Entry entry = entries.get(slot);
        if (entry == null || !entry.isFor(spec, login)) {
            entry = entries.compute(slot, (_, present) -> {
                if (present != null) {
                    if (present.isFor(spec, login)) {
                        return present;
                    }
                    Threads.start(present.values::close);
                }
                return new Entry(spec, login, new KeptValues(slot.owner + ": " + slot.field, open, context));
            });
        }
        return entry.values.get();
    }

    void refresh(Executor background) {
        entries.forEach((slot, entry) -> {
            Authentications.Authentication owner = authentications.get(slot.owner);
            if (owner != null && entry.isFor(owner.spec(), entry.login) && !entry.values.unused()) {
                entry.values.refreshIfDue(background);
            } else if (entries.remove(slot, entry)) {
                background.execute(entry.values::close);
            }
        });
    }
}
