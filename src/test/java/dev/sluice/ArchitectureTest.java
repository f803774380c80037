package dev.sluice;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .importUrl(Sluice.class.getProtectionDomain().getCodeSource().getLocation());

    /** Each package, and those that it may use. */
    private static final Map<String, String> USES = Map.ofEntries(
            Map.entry("decision", ""),
            Map.entry("resource", ""),
            Map.entry("threads", ""),
            Map.entry("net", "threads"),
            Map.entry("trigger", "decision net threads"),
            Map.entry("policy", "decision resource trigger"),
            Map.entry("cluster", "decision resource threads"),
            Map.entry("credentials", "cluster decision net resource threads trigger"),
            Map.entry("history", "decision threads"),
            Map.entry("replay", "decision history policy resource"),
            Map.entry("control", "cluster credentials decision history net policy resource threads trigger"),
            Map.entry("web", "cluster control decision history net policy replay resource threads trigger"),
            Map.entry("cli", "cluster decision history net policy replay resource trigger"));

    @Test
    void packagesUseOnlyThoseBelowThem() {
        for (JavaClass type : SOURCE) {
            String own = area(type);
            if (!own.isEmpty()) {
                assertThat(USES).containsKey(own);
                assertThat(type.getDirectDependenciesFromSelf())
                        .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("dev.sluice"))
                        .allSatisfy(use -> assertThat(area(use.getTargetClass()))
                                .as(use.getDescription())
                                .isIn((Object[]) (own + " " + USES.get(own)).split(" ")));
            }
        }
        slices().matching("dev.sluice.(*)..").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void decidingNeedsNoFrameworkClockOrIo() {
        classes()
                .that()
                .resideInAPackage("dev.sluice.decision..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.sluice.decision..",
                        "java.lang..",
                        "java.math",
                        "java.time..",
                        "java.util..",
                        "org.jspecify..",
                        "com.fasterxml.jackson.annotation",
                        "")
                .check(SOURCE);
        noClasses()
                .that()
                .resideInAPackage("dev.sluice.decision..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(SOURCE);
    }

    @Test
    void commandsAndTriggersNeedNoSpringContext() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..sluice.cli..",
                        "..sluice.policy..",
                        "..sluice.replay..",
                        "..sluice.trigger..",
                        "..sluice.net..",
                        "..sluice.cluster..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework.context..", "org.springframework.beans..", "jakarta.persistence..")
                .check(SOURCE);
    }

    @Test
    void threadsAreMadeInOnePlace() {
        var makers = Pattern.compile("java\\.lang\\.Thread\\.(<init>|ofVirtual|ofPlatform|startVirtualThread)\\(.*"
                + "|.*\\.Executors\\.new\\w+\\((int)?\\)"
                + "|.*\\.CompletableFuture\\.\\w+Async\\((?!.*Executor).*"
                + "|.*\\.(commonPool|parallel|parallelStream)\\(\\)");
        assertThat(SOURCE.stream().flatMap(type -> type.getAccessesFromSelf().stream()))
                .filteredOn(
                        call -> makers.matcher(call.getTarget().getFullName()).matches())
                .isNotEmpty()
                .allSatisfy(call -> assertThat(area(call.getOriginOwner()))
                        .as(call.getDescription())
                        .isEqualTo("threads"));
    }

    @Test
    void everyHandWrittenPackageIsNullMarked() {
        assertThat(SOURCE)
                .filteredOn(type -> Files.isDirectory(
                        Path.of("src/main/java", type.getPackageName().split("\\."))))
                .isNotEmpty()
                .allSatisfy(type -> assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                        .as(type.getPackageName())
                        .isTrue());
    }

    private static String area(JavaClass type) {
        return type.getPackageName().replaceFirst("^dev\\.sluice\\.?([a-z]*).*", "$1");
    }
}
