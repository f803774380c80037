package dev.sluice.trigger.azure;

import com.google.re2j.Pattern;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.net.Outbound;
import dev.sluice.net.Response;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.CloudRequests;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code azure-blob}: the blobs in a container. */
final class BlobTrigger implements TriggerType<BlobTrigger.Parameters> {
    /** Storage allows 5,000, but with long names such a page would pass the default size limit. */
    private static final String PAGE = "2500";

    record Parameters(
            @Param("The container.") String blobContainerName,

            @Param(value = "Blobs for each replica.", otherwise = "5", target = true)
            BigDecimal blobCount,

            @Param(value = "Active above this many blobs.", otherwise = "0")
            BigDecimal activationBlobCount,

            @Param("The folder to count in. With `recursive`, any start of a name.") @Nullable
            String blobPrefix,

            @Param(value = "What separates folders.", otherwise = "/")
            String blobDelimiter,

            @Param("Count the blobs in subfolders too.") boolean recursive,

            @Param(
                    "Count the blobs, at any depth, whose whole name matches. It takes `*`, `?`, `[a-z]`, `[!a]` and `{a,b}`.")
            @Nullable
            String globPattern,

            StorageAccess access) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn("The number of blobs in an Azure Storage container.", "a local Azure Storage server")
                .note(
                        "Each read lists the blobs, at one request for each 2,500. Workload identity needs the role Storage Blob Data Reader.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        StorageAccount.checkName(checks, "blobContainerName", p.blobContainerName());
        if (p.globPattern() != null) {
            try {
                Glob.compile(p.globPattern());
            } catch (IllegalArgumentException e) {
                checks.invalid("globPattern", "globPattern " + e.getMessage());
            }
        }
        p.access().check(checks);
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.blobCount(), p.activationBlobCount(), Nature.UNFINISHED);
    }

    @Override
    public String metricStem(Parameters p) {
        return "azure-blob-" + p.blobContainerName();
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return CloudRequests.TIMEOUT_FACTOR;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        Pattern glob = p.globPattern() == null ? null : Glob.compile(p.globPattern());
        StorageAccount account = p.access().open(StorageAccount.Service.BLOB, context);
        Source source = () -> {
            Map<String, String> query = query(p);
            var tally = new Tally(glob);
            do {
                query.put("marker", tally.marker);
                query.remove("marker", "");
                account.send("GET", p.blobContainerName(), query, tally);
            } while (!tally.marker.isEmpty());
            return Reading.of(tally.blobs);
        };
        return source.closing(account);
    }

    private static Map<String, String> query(Parameters p) {
        Map<String, String> query = new HashMap<>(Map.of("restype", "container", "comp", "list", "maxresults", PAGE));
        String prefix = p.blobPrefix();
        if (prefix != null) {
            query.put(
                    "prefix",
                    p.recursive() || prefix.endsWith(p.blobDelimiter()) ? prefix : prefix + p.blobDelimiter());
        }
        if (!p.recursive() && p.globPattern() == null) {
            query.put("delimiter", p.blobDelimiter());
        }
        return query;
    }

    /** Counts page by page. A page may be empty although more follow. */
    private static final class Tally implements Outbound.Reader<Tally> {
        private final @Nullable Pattern glob;
        long blobs;
        String marker = "";

        Tally(@Nullable Pattern glob) {
            this.glob = glob;
        }

        @Override
        public Tally read(Response page) throws IOException {
            marker = "";
            StorageAccount.visit(page, "EnumerationResults", (element, xml) -> {
                if (element.equals("NextMarker")) {
                    marker = xml.getElementText();
                } else if (glob == null
                        ? element.equals("Blob")
                        : element.equals("Name") && glob.matches(xml.getElementText())) {
                    // A listing for a glob has no delimiter, so it has no folders and every name is a blob's.
                    blobs++;
                }
            });
            return this;
        }
    }
}
