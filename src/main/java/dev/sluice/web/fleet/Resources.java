package dev.sluice.web.fleet;

import dev.sluice.control.Fleet;
import dev.sluice.control.ResourceView;
import dev.sluice.decision.TrackedJob;
import dev.sluice.web.access.Access;
import dev.sluice.web.access.Caller;
import java.util.List;
import java.util.Optional;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** The live fleet, as far as a caller may see it. */
@Lazy
@Component
public class Resources {

    private final Fleet fleet;
    private final Access access;

    Resources(Fleet fleet, Access access) {
        this.fleet = fleet;
        this.access = access;
    }

    public Listing list(Caller caller, Selection selection) {
        return new Listing(access.visible(caller, fleet.all(), ResourceView::id), selection);
    }

    public Optional<ResourceView> find(Caller caller, Address address) {
        access.requireRead(caller, address.kind(), address.namespace(), address.name());
        return fleet.find(address.kind(), address.namespace(), address.name());
    }

    public ResourceView get(Caller caller, Address address) {
        return find(caller, address).orElseThrow(() -> missing(address));
    }

    public List<TrackedJob> jobs(ResourceView view) {
        return view.jobs() == null ? List.of() : fleet.jobs(view.id());
    }

    /** What keeps Sluice from seeing the cluster. The cause may name any namespace, so not everybody is told it. */
    public Optional<String> problem(Caller caller) {
        return fleet.problem()
                .map(cause -> access.mayMonitor(caller)
                        ? cause
                        : "What is shown may be out of date. An administrator can see the cause.");
    }

    static ResponseStatusException missing(Address address) {
        return new ResponseStatusException(
                HttpStatus.NOT_FOUND,
                "Sluice knows no %s \"%s\" in the namespace %s."
                        .formatted(address.kind().title(), address.name(), address.namespace()));
    }
}
