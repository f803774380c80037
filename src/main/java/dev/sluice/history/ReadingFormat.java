package dev.sluice.history;

import dev.sluice.decision.PodUsage;
import dev.sluice.decision.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One reading, in full. It is part of the chunk format, and shares its version. */
final class ReadingFormat {

    private static final int VALUE = 0;
    private static final int NO_DATA = 1;
    private static final int USAGE = 2;
    private static final int FAILURE = 3;

    private ReadingFormat() {}

    static void write(ByteSink out, Reading reading) {
        switch (reading) {
            case Reading.Value value -> {
                out.unsigned(VALUE);
                out.decimal(value.amount());
                out.decimal(value.inFlight());
                out.verdict(value.active());
                out.decimal(value.target());
            }
            case Reading.NoData _ -> out.unsigned(NO_DATA);
            case Reading.Usage usage -> {
                out.unsigned(USAGE);
                out.unsigned(usage.pods().size());
                usage.pods().forEach(pod -> writePod(out, pod));
            }
            case Reading.Failure failure -> {
                out.unsigned(FAILURE);
                out.unsigned(Codes.of(failure.kind()));
                out.text(failure.cause());
            }
        }
    }

    static Reading read(ByteSource in) {
        int kind = in.count();
        return switch (kind) {
            case VALUE -> new Reading.Value(in.decimal(), in.decimal(), in.verdict(), in.optionalDecimal());
            case NO_DATA -> new Reading.NoData();
            case USAGE -> {
                List<PodUsage> pods = new ArrayList<>();
                for (int left = in.count(); left > 0; left--) {
                    pods.add(readPod(in));
                }
                yield new Reading.Usage(pods);
            }
            case FAILURE -> new Reading.Failure(Codes.FAILURES.apply(in.count()), in.text());
            default -> throw new IllegalStateException("unknown kind of reading: " + kind);
        };
    }

    private static void writePod(ByteSink out, PodUsage pod) {
        out.text(pod.pod());
        out.flag(pod.pending());
        out.optionalInstant(pod.started());
        out.verdict(pod.ready());
        out.optionalInstant(pod.readyChanged());
        out.decimal(pod.request());
        PodUsage.Sample sample = pod.sample();
        out.flag(sample != null);
        if (sample != null) {
            out.decimal(sample.usage());
            out.instant(sample.time());
            out.signed(sample.window().toNanos());
        }
    }

    private static PodUsage readPod(ByteSource in) {
        return new PodUsage(
                in.text(),
                in.flag(),
                in.optionalInstant(),
                in.verdict(),
                in.optionalInstant(),
                in.optionalDecimal(),
                in.flag() ? new PodUsage.Sample(in.decimal(), in.instant(), Duration.ofNanos(in.signed())) : null);
    }
}
