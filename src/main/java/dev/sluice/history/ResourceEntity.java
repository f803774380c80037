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
@Table(name = "resource")
class ResourceEntity {

    @Id
    private long id;

    private String kind = "";
    private String namespace = "";
    private String name = "";
    private String uid = "";

    @Column(name = "first_seen_ms")
    private long firstSeen;

    @Column(name = "deleted_ms")
    private @Nullable Long deleted;

    @Column(name = "jobs_succeeded")
    private long jobsSucceeded;

    @Column(name = "jobs_failed")
    private long jobsFailed;

    KnownResource toValue() {
        return new KnownResource(
                Columns.resource(kind, namespace, name, uid),
                Instant.ofEpochMilli(firstSeen),
                Columns.instant(deleted));
    }

    JobTotals jobTotals() {
        return new JobTotals(jobsSucceeded, jobsFailed);
    }
}
