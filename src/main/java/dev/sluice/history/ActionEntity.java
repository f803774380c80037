package dev.sluice.history;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Immutable;

@Entity
@Immutable
@Table(name = "user_action")
class ActionEntity {

    @Id
    private long id;

    @Column(name = "resource_id")
    private long resource;

    @Column(name = "at_ms")
    private long millis;

    @Column(name = "user_name")
    private String user = "";

    private String action = "";

    Action toValue() {
        return new Action(Instant.ofEpochMilli(millis), user, action);
    }
}
