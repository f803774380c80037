package dev.sluice.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.net.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;

class ThreadsTest {

    @Test
    void everyKindOfThreadFindsTheLibrariesWhoeverMadeIt() throws Exception {
        for (ThreadFactory threads : List.of(Threads.virtual("test"), Threads.daemon("test"))) {
            Thread made = onAThreadOfTheJdk(() -> threads.newThread(() -> {}));
            assertThat(made.getContextClassLoader()).isSameAs(Threads.class.getClassLoader());
        }
    }

    @Test
    void aReadThatAThreadOfTheJdkSetsOffFindsClassesByName() throws Exception {
        String name = "org.apache.kafka.common.security.oauthbearer.DefaultJwtRetriever";
        Callable<Class<?>> lookUp =
                () -> Class.forName(name, false, Thread.currentThread().getContextClassLoader());

        assertThatThrownBy(() -> onAThreadOfTheJdk(lookUp)).hasCauseInstanceOf(ClassNotFoundException.class);
        assertThat(onAThreadOfTheJdk(() -> Deadline.within(Duration.ofMinutes(1), lookUp))
                        .getName())
                .isEqualTo(name);
    }

    /** In the packaged jar, the JDK's threads see no more of the libraries than the platform's loader does here. */
    private static <T> T onAThreadOfTheJdk(Callable<T> work) throws Exception {
        var task = new FutureTask<>(work);
        Thread thread = Thread.ofPlatform().unstarted(task);
        thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
        thread.start();
        return task.get();
    }
}
