package dev.sluice.bench;

import dev.sluice.testkit.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a contender's processes used together during a window, from /proc. Memory is resident, in bytes. */
record Usage(Instant from, Instant to, double cores, long meanMemory, long peakMemory) {

    static Usage of(List<Server> processes, int seconds) throws IOException, InterruptedException {
        Instant from = Instant.now();
        long cpu = cpuNanos(processes);
        long sum = 0;
        long peak = 0;
        for (int second = 0; second < seconds; second++) {
            Thread.sleep(1000);
            long resident = 0;
            for (Server process : processes) {
                resident += status(process, "VmRSS") * 1024;
            }
            sum += resident;
            peak = Math.max(peak, resident);
        }
        Instant to = Instant.now();
        return new Usage(
                from,
                to,
                (double) (cpuNanos(processes) - cpu)
                        / (double) Duration.between(from, to).toNanos(),
                sum / seconds,
                peak);
    }

    static long status(Server process, String field) throws IOException {
        Matcher number = Pattern.compile(field + ":\\s+(\\d+)")
                .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
        if (!number.find()) {
            throw new IllegalStateException("A process has ended. Its log ends:\n" + process.logTail());
        }
        return Long.parseLong(number.group(1));
    }

    boolean covers(Instant time) {
        return !time.isBefore(from) && time.isBefore(to);
    }

    String cpu() {
        return Figures.format("%.3f cores", cores);
    }

    String memory() {
        return Figures.mebibytes(meanMemory) + " (peak " + Figures.mebibytes(peakMemory) + ")";
    }

    String perSecond(long events) {
        return Figures.format(
                "%,.1f",
                (double) events * 1000 / (double) Duration.between(from, to).toMillis());
    }

    private static long cpuNanos(List<Server> processes) {
        return processes.stream()
                .mapToLong(process -> ProcessHandle.of(process.pid())
                        .flatMap(it -> it.info().totalCpuDuration())
                        .orElseThrow()
                        .toNanos())
                .sum();
    }
}
