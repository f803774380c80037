package dev.sluice.history;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

@Entity
@Immutable
@Table(name = "decision")
class DecisionEntity {

    @Id
    private long id;

    @Column(name = "resource_id")
    private long resource;

    @Column(name = "at_ms")
    private long millis;

    @Column(name = "size_from")
    private int sizeFrom;

    @Column(name = "size_to")
    private int sizeTo;

    @Column
    private String reason = "";

    @Column
    private boolean trouble;

    private boolean applied;
    private String explanation = "";
    private byte[] details = {};

    StoredDecision toValue() {
        return DecisionFormat.decode(id, sizeFrom, sizeTo, applied, explanation, details);
    }

    DecisionCursor cursor() {
        return new DecisionCursor(millis, id);
    }
}
