package dev.sluice.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ProgramsTest {
    @Test
    void aMissingProgramFailsWithTheCommandThatInstallsIt() {
        assertThatThrownBy(() -> Programs.required("absent-server", "apt-get install absent"))
                .hasMessageContainingAll("apt-get install absent", "SLUICE_TEST_ABSENT_SERVER");
    }

    @Test
    void aSettingComesBeforeAnyInstallation() {
        System.setProperty("sluice.test.configured-server", SluiceProcess.JAVA.toString());

        assertThat(Programs.conda("configured-server")).isEqualTo(SluiceProcess.JAVA);
    }

    @Test
    void aSettingThatNamesNoProgramIsAnError() {
        System.setProperty("sluice.test.mistyped-server", "pom.xml");

        assertThatThrownBy(() -> Programs.conda("mistyped-server"))
                .hasMessageContainingAll("SLUICE_TEST_MISTYPED_SERVER", "pom.xml");
    }

    @Test
    void aServerThatExitsAtOnceFailsWithItsLog() {
        Server server = Server.of(SluiceProcess.JAVA).args("--no-such-flag");

        assertThatThrownBy(server::start).hasMessageContainingAll("exited with code 1", "--no-such-flag");
    }
}
