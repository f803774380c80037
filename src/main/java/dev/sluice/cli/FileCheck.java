package dev.sluice.cli;

import dev.sluice.policy.Finding;
import dev.sluice.policy.Manifests;
import dev.sluice.policy.UnreadableException;
import dev.sluice.resource.Crds;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.ScaledObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Checks the manifests in files, directories and standard input. */
final class FileCheck {

    static final String STANDARD_INPUT = "<stdin>";

    private static final List<String> EXTENSIONS = List.of(".yaml", ".yml", ".json");

    private final InputStream standardInput;
    private final Instant now;
    private final Report report;

    FileCheck(InputStream standardInput, Instant now, Report report) {
        this.standardInput = standardInput;
        this.now = now;
        this.report = report;
    }

    void check(String input) {
        try {
            if (input.equals("-")) {
                checkText(STANDARD_INPUT, read(standardInput));
            } else if (Files.isDirectory(Path.of(input))) {
                manifestFiles(Path.of(input)).forEach(this::checkFound);
            } else {
                checkText(input, read(Path.of(input)));
            }
        } catch (IOException | InvalidPathException e) {
            trouble(input, e);
        }
    }

    /** A directory also holds values files, templates and data, whose syntax is none of our business. */
    private void checkFound(Path file) {
        try {
            String text = read(file);
            if (text.length() > Manifests.MAX_LENGTH
                    || text.contains(KedaResource.GROUP + "/")
                    || Crds.KINDS.stream().anyMatch(kind -> text.contains(kind.getSimpleName()))) {
                checkText(file.toString(), text);
            }
        } catch (IOException e) {
            trouble(file.toString(), e);
        }
    }

    private void checkText(String file, String text) {
        // Files in one directory are often variants for different clusters, so only those of one file can clash.
        var writers = new Writers();
        try {
            Manifests.read(text, manifest -> {
                List<Finding> findings = new ArrayList<>(manifest.findings(now));
                if (manifest.resource() instanceof ScaledObject object) {
                    writers.claim(object).ifPresent(findings::add);
                }
                List<Report.Entry> entries = findings.stream()
                        .sorted(Comparator.comparingInt(
                                finding -> manifest.position(finding.field()).line()))
                        .map(finding -> new Report.Entry(finding, manifest.position(finding.field())))
                        .toList();
                report.subjects()
                        .add(new Report.Subject(
                                file,
                                new Report.Name(manifest.kind(), manifest.namespace(), manifest.name()),
                                entries));
            });
        } catch (UnreadableException e) {
            report.subjects().add(new Report.Subject(file, null, List.of(new Report.Entry(e.finding(), e.position()))));
        }
    }

    private List<Path> manifestFiles(Path directory) throws IOException {
        List<Path> files = new ArrayList<>();
        // The dot makes the walk enter a directory that is named through a link.
        Path root = directory.resolve(".");
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                boolean hidden =
                        !path.equals(root) && path.getFileName().toString().startsWith(".");
                return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                String name = path.getFileName().toString().toLowerCase(Locale.ROOT);
                if (!name.startsWith("._")
                        && EXTENSIONS.stream().anyMatch(name::endsWith)
                        && Files.isRegularFile(path)) {
                    files.add(directory.resolve(root.relativize(path)));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException e) {
                trouble(path.toString(), e);
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(null);
        return files;
    }

    private static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in);
        }
    }

    /** Stops once the text is past the limit, which is enough for it to be refused. */
    static String read(InputStream in) throws IOException {
        Reader reader = new YamlUnicodeReader(in);
        var text = new StringBuilder();
        char[] buffer = new char[8192];
        for (int count; text.length() <= Manifests.MAX_LENGTH && (count = reader.read(buffer)) >= 0; ) {
            text.append(buffer, 0, count);
        }
        return text.toString();
    }

    private void trouble(String input, Exception e) {
        report.troubles().add(cannotRead(input, e));
    }

    static String cannotRead(String input, Exception e) {
        String cause = switch (e) {
            case NoSuchFileException _ -> "there is no such file or directory";
            case AccessDeniedException _ -> "permission denied";
            case CharacterCodingException _ -> "it is not UTF-8 text. Save it as UTF-8";
            default -> String.valueOf(e.getMessage());
        };
        return "Cannot read " + (input.equals("-") ? "standard input" : input) + ": " + cause + ".";
    }
}
