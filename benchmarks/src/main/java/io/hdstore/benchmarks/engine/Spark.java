package io.hdstore.benchmarks.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Spark's driver and two executors, as processes with a class path of their own. */
public final class Spark implements AutoCloseable {
  private final Path log;
  private final Process driver;
  private final Writer statements;
  private final BufferedReader answers;

  /** Builds the connector, and downloads Spark if need be. */
  public Spark(Path checkout, Path scratch) throws IOException, InterruptedException {
    log = Files.createDirectories(scratch).resolve("spark.log");
    Process maven =
        new ProcessBuilder("mvn -B -q -Dquick -pl spark-tests -am process-classes".split(" "))
            .directory(checkout.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    if (maven.waitFor() != 0) {
      throw new IOException("Cannot build Spark's connector. See " + log);
    }
    Path module = checkout.resolve("spark-tests").toAbsolutePath();
    driver =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + module.resolve("jvm.options"),
                "-XX:+UseParallelGC",
                "-Xms3g",
                "-Xmx3g",
                "-cp",
                module.resolve("target/classes")
                    + ":"
                    + Files.readString(module.resolve("target/classpath")).strip(),
                "io.hdstore.sparkrun.Statements",
                scratch.toString())
            .redirectError(log.toFile())
            .start();
    statements = driver.outputWriter(UTF_8);
    answers = driver.inputReader(UTF_8);
  }

  /** The rows, each with its values apart by commas. */
  public List<String> ask(String statement) throws IOException {
    statements.write(statement.replace('\n', ' ') + "\n");
    statements.flush();
    List<String> rows = new ArrayList<>();
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.isEmpty()) {
        return rows;
      }
      rows.add(line);
    }
    throw new IOException("Spark failed on " + statement + "\nSee " + log);
  }

  /** Spark ends with its input, which it also does if the benchmark is killed. */
  @Override
  public void close() throws IOException {
    statements.close();
    driver.onExit().join();
  }
}
