package dev.sluice.history;

import java.time.InstantSource;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Offers history's parts as beans. The store itself is the {@link HistoryStatus}. */
@Configuration(proxyBeanMethods = false)
public class HistoryConfiguration {

    @Bean
    HistoryStore historyStore(Environment environment) {
        Binder binder = Binder.get(environment);
        return HistoryStore.open(
                HistorySettings.bind(binder),
                pool -> binder.bind("spring.datasource.hikari", Bindable.ofInstance(pool)),
                InstantSource.system());
    }

    @Bean
    Recorder recorder(HistoryStore store) {
        return store.recorder();
    }

    @Bean
    History history(HistoryStore store) {
        return store.history();
    }

    @Bean
    SharedState sharedState(HistoryStore store) {
        return store.sharedState();
    }
}
