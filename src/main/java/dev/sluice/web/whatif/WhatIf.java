package dev.sluice.web.whatif;

import dev.sluice.cluster.ApiException;
import dev.sluice.control.Manifests;
import dev.sluice.control.ResourceView;
import dev.sluice.history.History;
import dev.sluice.policy.Policies;
import dev.sluice.replay.Replay;
import dev.sluice.replay.ReplayOptions;
import dev.sluice.web.fleet.Refusals;
import dev.sluice.web.fleet.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Runs replays for callers who have already been allowed to see the resource. */
@Lazy
@Component
public class WhatIf {

    /** The most characters in an edited manifest. */
    public static final int MAX_LENGTH = 256 << 10;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final Manifests manifests;
    private final History history;

    /** A replay fills a core while it lasts, and scaling must keep the others. */
    private final Semaphore turn = new Semaphore(1, true);

    WhatIf(Manifests manifests, History history) {
        this.manifests = manifests;
        this.history = history;
    }

    /** The manifest to start from, as YAML without secrets. */
    public String manifest(ResourceView view) {
        return draft(view).yaml();
    }

    /**
     * Replays the span against the manifest.
     *
     * @param manifest blank for the live one
     * @param jobStart seconds; null for the recorded median, as is {@code jobRun}
     */
    public Outcome replay(
            ResourceView view, String manifest, Span span, @Nullable Integer jobStart, @Nullable Integer jobRun)
            throws InterruptedException {
        if (manifest.length() > MAX_LENGTH) {
            throw new ResponseStatusException(
                    HttpStatus.CONTENT_TOO_LARGE, "The manifest is larger than " + (MAX_LENGTH >> 10) + " KiB.");
        }
        Draft draft = draft(view);
        if (!turn.tryAcquire(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
            throw new ResponseStatusException(HttpStatus.TOO_MANY_REQUESTS, "Other replays are running. Try again.");
        }
        try {
            return Refusals.asBadRequest(() -> {
                Draft.Edit edit = manifest.isBlank() ? draft.unchanged() : draft.edit(manifest);
                ReplayOptions options = ReplayOptions.DEFAULT.withJobTimes(seconds(jobStart), seconds(jobRun));
                return new Outcome(
                        Replay.of(edit.resource(), options).over(history, view.id(), span.from(), span.to()),
                        Policies.findings(edit.resource(), Instant.now()),
                        edit.patch().orElse(null));
            });
        } finally {
            turn.release();
        }
    }

    private Draft draft(ResourceView view) {
        try {
            return new Draft(manifests
                    .live(view.id())
                    .orElseThrow(
                            () -> new ResponseStatusException(HttpStatus.NOT_FOUND, view.id() + " has been deleted.")));
        } catch (ApiException e) {
            throw new ResponseStatusException(
                    HttpStatus.SERVICE_UNAVAILABLE, "The manifest cannot be fetched: " + e.getMessage(), e);
        }
    }

    private static @Nullable Duration seconds(@Nullable Integer count) {
        return count == null ? null : Duration.ofSeconds(count);
    }
}
