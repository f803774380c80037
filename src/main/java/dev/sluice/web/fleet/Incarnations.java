package dev.sluice.web.fleet;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.ResourceId;
import dev.sluice.history.History;
import dev.sluice.history.KnownResource;
import dev.sluice.web.access.Access;
import dev.sluice.web.access.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;

/** The resources that have had a name, living or deleted. An id from here is a caller's ticket to its history. */
@Lazy
@Component
public class Incarnations {

    private final Resources resources;
    private final History history;
    private final Access access;

    Incarnations(Resources resources, History history, Access access) {
        this.resources = resources;
        this.history = history;
        this.access = access;
    }

    /** The one with the given uid; without a uid, the newest. */
    public ResourceId resolve(Caller caller, Address address, @Nullable String uid) {
        return resources
                .find(caller, address)
                .map(ResourceView::id)
                .filter(id -> matches(id, uid))
                .orElseGet(() -> known(caller, address, uid).id());
    }

    /** As {@link #resolve}, from history alone. */
    public KnownResource known(Caller caller, Address address, @Nullable String uid) {
        return named(caller, address).stream()
                .filter(known -> matches(known.id(), uid))
                .findFirst()
                .orElseThrow(() -> Resources.missing(address));
    }

    public List<KnownResource> named(Caller caller, Address address) {
        access.requireRead(caller, address.kind(), address.namespace(), address.name());
        return history.named(address.kind(), address.namespace(), address.name());
    }

    /** Those among the most recently deleted that the caller may see; an empty namespace means all. */
    public List<KnownResource> deleted(Caller caller, String namespace) {
        var recent = history.deleted(namespace.isEmpty() ? null : List.of(namespace), History.MAX_PAGE);
        return access.visible(caller, recent, KnownResource::id);
    }

    private static boolean matches(ResourceId id, @Nullable String uid) {
        return uid == null || uid.isEmpty() || uid.equals(id.uid());
    }
}
