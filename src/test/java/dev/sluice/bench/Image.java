package dev.sluice.bench;

import dev.sluice.testkit.Command;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.SluiceProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Lays out the jar as the Dockerfile does, AOT cache included. */
final class Image {
    static final String CACHE = "app.aot";

    private Image() {}

    /** Gives the extracted jar. */
    static Path build(Path jar) throws IOException {
        System.out.println("Extracting the jar and training its AOT cache");
        Path app = Scratch.directory("image");
        Path named = Files.copy(jar, Scratch.directory("jar").resolve("sluice.jar"));
        Command.run(SluiceProcess.JAVA, "-Djarmode=tools", "-jar", named, "extract", "--destination", app)
                .outputOrThrow();
        for (String file : List.of("jvm.options", "train.sh")) {
            Files.copy(Path.of("docker", file), app.resolve(file));
        }
        var training = new ProcessBuilder("sh", "train.sh").directory(app.toFile());
        training.environment().put("PATH", SluiceProcess.JAVA.getParent() + File.pathSeparator + System.getenv("PATH"));
        training.environment().put("SERVER_ADDRESS", "127.0.0.1");
        Command.run(training, "").outputOrThrow();
        return app.resolve("sluice.jar");
    }
}
