package dev.sluice.web.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.ResourceId.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ListingTest {
    private final List<ResourceView> fleet = List.of(
            view("shop", "calm", 2),
            view("shop", "resting", 1, State.PAUSED),
            view("shop", "full", 10),
            view("media", "stuck", 3, State.STUCK),
            view("media", "watched", 4, State.DIFFERS),
            view("media", "broken", 5, State.FAILING),
            view("media", "covered", 5, State.FAILING, State.FALLBACK));

    @Test
    void troubleComesFirst() {
        assertThat(names(list(fleet, "", null, Order.TROUBLE, false).slice(0, 10)))
                .containsExactly("covered", "broken", "stuck", "full", "watched", "resting", "calm");
    }

    @Test
    void totalsFollowTheSearchButNotTheChosenState() {
        Listing listing = list(fleet, " MEDIA  scaledobject ", State.FALLBACK, Order.NAME, false);

        assertThat(names(listing.slice(0, 10))).containsExactly("covered");
        assertThat(listing.total()).isEqualTo(3);
        assertThat(listing.totals()).containsEntry(State.FAILING, 2L).containsEntry(State.PAUSED, 0L);
    }

    @ParameterizedTest
    @EnumSource
    void aCursorSkipsNothingAndRepeatsNothingWhenWhatItHasPassedIsDeleted(Order order) {
        for (boolean reverse : new boolean[] {false, true}) {
            List<ResourceView> remaining = new ArrayList<>(fleet);
            List<ResourceView> seen = new ArrayList<>();
            String cursor = null;
            do {
                Listing listing = list(remaining, "", null, order, reverse);
                int offset = listing.offsetAfter(cursor);
                List<ResourceView> page = listing.slice(offset, 2);
                cursor = listing.cursorAt(offset + 2);
                seen.addAll(page);
                remaining.remove(page.getLast());
            } while (cursor != null);

            assertThat(seen).isEqualTo(list(fleet, "", null, order, reverse).slice(0, 10));
        }
    }

    private static Listing list(List<ResourceView> views, String search, State state, Order order, boolean reverse) {
        return new Listing(views, new Selection(search, "", null, state, order, reverse));
    }

    private static List<String> names(List<ResourceView> views) {
        return views.stream().map(view -> view.id().name()).toList();
    }

    private static ResourceView view(String namespace, String name, int size, State... states) {
        List<State> is = List.of(states);
        boolean stuck = is.contains(State.STUCK);
        boolean differs = is.contains(State.DIFFERS);
        return new ResourceView(
                new ResourceId(stuck ? Kind.SCALED_JOB : Kind.SCALED_OBJECT, namespace, name, name),
                Instant.EPOCH,
                null,
                size,
                0,
                10,
                new ResourceView.Readiness(is.contains(State.FAILING) ? "False" : "True", "", ""),
                is.contains(State.PAUSED),
                differs ? "KEDA is installed." : null,
                Decision.hold(Instant.EPOCH, differs ? size + 1 : size, Reason.STEADY, ""),
                new ResourceView.Fallback(is.contains(State.FALLBACK), null, null, null),
                List.of(),
                stuck ? new JobCounts(0, size, 0, 0, 0, 0) : null,
                List.of(),
                List.of());
    }
}
