package dev.sluice.history;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.query.QueryUtils;

/** Finds entities through JPA. Hibernate is started by the first query, since scaling and recording do not need it. */
final class Entities {

    private final Database database;
    private @Nullable EntityManagerFactory factory;

    Entities(Database database) {
        this.database = database;
    }

    <E> List<E> find(Class<E> type, Specification<E> where, Sort order, int limit) {
        return database.query(() -> {
            try (EntityManager entities = factory().createEntityManager()) {
                CriteriaBuilder builder = entities.getCriteriaBuilder();
                CriteriaQuery<E> query = builder.createQuery(type);
                Root<E> root = query.from(type);
                query.where(where.toPredicate(root, query, builder)).orderBy(QueryUtils.toOrders(order, root, builder));
                return entities.createQuery(query).setMaxResults(limit).getResultList();
            }
        });
    }

    synchronized void close() {
        if (factory != null) {
            factory.close();
        }
    }

    private synchronized EntityManagerFactory factory() {
        if (factory == null) {
            factory = new PersistenceConfiguration("history")
                    .managedClass(ResourceEntity.class)
                    .managedClass(DecisionEntity.class)
                    .managedClass(ActionEntity.class)
                    .managedClass(FinishedJobEntity.class)
                    .property("jakarta.persistence.nonJtaDataSource", database.source())
                    .property("jakarta.persistence.validation.mode", "none")
                    .property("hibernate.xml_mapping_enabled", false)
                    .createEntityManagerFactory();
        }
        return factory;
    }
}
