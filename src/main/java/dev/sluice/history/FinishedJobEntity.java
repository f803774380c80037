package dev.sluice.history;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

@Entity
@Immutable
@Table(name = "finished_job")
class FinishedJobEntity {

    @Id
    private long id;

    @Column(name = "resource_id")
    private long resource;

    @Column(name = "at_ms")
    private long finished;

    @Column(name = "created_ms")
    private long created;

    @Column(name = "running_ms")
    private @Nullable Long running;

    private String name = "";
    private boolean succeeded;
    private @Nullable String cause;

    FinishedJob toValue() {
        return new FinishedJob(
                name,
                succeeded,
                Instant.ofEpochMilli(created),
                Columns.instant(running),
                Instant.ofEpochMilli(finished),
                cause);
    }
}
