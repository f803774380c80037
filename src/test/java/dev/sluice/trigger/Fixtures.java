package dev.sluice.trigger;

import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the contract test of each trigger type, and through it a working source. */
public final class Fixtures {

    private static final SortedMap<String, Class<? extends TriggerContract>> CONTRACTS = scan();

    private Fixtures() {}

    /** The types that have a contract test. */
    public static Set<String> types() {
        return CONTRACTS.keySet();
    }

    /**
     * A source for the type. To read it: {@code fixture.prepare(harness)}, {@code fixture.set(7)}, then {@code
     * harness.open(type, fixture.metadata(), fixture.auth()).read()}.
     */
    public static Fixture open(String type) throws Exception {
        var constructor = CONTRACTS.get(type).getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance().fixture(type);
    }

    private static SortedMap<String, Class<? extends TriggerContract>> scan() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(Covers.class));
        SortedMap<String, Class<? extends TriggerContract>> found = new TreeMap<>();
        for (var candidate : scanner.findCandidateComponents("dev.sluice")) {
            Class<?> test = ClassUtils.resolveClassName(candidate.getBeanClassName(), Fixtures.class.getClassLoader());
            for (String type : test.getAnnotation(Covers.class).value()) {
                found.put(type, test.asSubclass(TriggerContract.class));
            }
        }
        return found;
    }
}
