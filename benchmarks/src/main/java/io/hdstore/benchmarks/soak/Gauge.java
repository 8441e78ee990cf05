package io.hdstore.benchmarks.soak;

import io.hdstore.benchmarks.engine.OpenServer;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Something that a server holds, and that must not grow under a steady load. */
enum Gauge {
  HEAP("Least heap after a full collection, MiB", 12),
  RESIDENT("Resident memory, MiB", 32),
  OUTSIDE("Resident outside the heap and files, MiB", 32),
  TRACKED("Native memory of the JVM, MiB", 16),
  DIRECT("Direct memory, MiB", 16),
  WORKERS("Resident in SQL workers, outside files, MiB", 256),
  MAPPINGS("Mappings", 50),
  THREADS("Threads", 10),
  FILES("Open files", 10),
  FOLDER("Data folder, MiB", 16);

  /** The heap is all resident from the start, so that what is resident beyond it is native. */
  static final String JAVA_OPTIONS =
      "-Xms1g -Xmx1g -XX:+AlwaysPreTouch -XX:NativeMemoryTracking=summary";

  private static final double HEAP_MIB = 1024;
  private static final double SHARE = 0.1;

  final String title;
  private final double noise;

  Gauge(String title, double noise) {
    this.title = title;
    this.noise = noise;
  }

  /** The most that a later level may be. The clients come and go, so it varies by chance. */
  double allowed(double early) {
    return early + SHARE * (this == RESIDENT ? early - HEAP_MIB : early) + noise;
  }

  /** It needs Linux and the JDK's jcmd. */
  static Map<Gauge, Double> readAll(OpenServer server) throws IOException, InterruptedException {
    Path process = Path.of("/proc/" + server.pid());
    String status = Files.readString(process.resolve("status"));
    Map<Gauge, Double> sample = new EnumMap<>(Gauge.class);
    sample.put(RESIDENT, number(status, "VmRSS:") / 1024);
    sample.put(OUTSIDE, number(status, "RssAnon:") / 1024 - HEAP_MIB);
    sample.put(
        WORKERS,
        ProcessHandle.of(server.pid()).stream()
            .flatMap(ProcessHandle::children)
            .mapToDouble(Gauge::anonymousMib)
            .sum());
    sample.put(THREADS, number(status, "Threads:"));
    sample.put(MAPPINGS, (double) Files.readAllLines(process.resolve("maps")).size());
    try (Stream<Path> files = Files.list(process.resolve("fd"))) {
      sample.put(FILES, (double) files.count());
    }
    sample.put(FOLDER, size(server.data().toFile()) / 1048576.0);
    String java = jcmd(server, "VM.native_memory\nGC.run");
    sample.put(TRACKED, number(java, "Total: reserved=\\d+KB, committed=") / 1024 - HEAP_MIB);
    sample.put(DIRECT, number(java, "Other \\(reserved=\\d+KB, committed=") / 1024);
    sample.put(HEAP, Api.metric(server, "jvm_gc_live_data_size_bytes") / 1048576.0);
    return sample;
  }

  /** Files that go while they are counted count as empty. */
  static long size(File file) {
    File[] inside = file.listFiles();
    return inside == null ? file.length() : Arrays.stream(inside).mapToLong(Gauge::size).sum();
  }

  /** A process that ends while it is read counts as empty. */
  private static double anonymousMib(ProcessHandle process) {
    try {
      String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
      return number(status, "RssAnon:") / 1024;
    } catch (IOException ended) {
      return 0;
    }
  }

  private static String jcmd(OpenServer server, String commands)
      throws IOException, InterruptedException {
    Path program = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Process jcmd =
        new ProcessBuilder(
                program.toString(),
                "-J-XX:TieredStopAtLevel=1",
                Long.toString(server.pid()),
                commands)
            .redirectErrorStream(true)
            .start();
    String output = IOUtils.toString(jcmd.getInputStream(), StandardCharsets.UTF_8);
    if (jcmd.waitFor() != 0) {
      throw new IOException("jcmd failed: " + output);
    }
    return output;
  }

  private static double number(String text, String before) throws IOException {
    Matcher found = Pattern.compile(before + "\\s*(\\d+)").matcher(text);
    if (!found.find()) {
      throw new IOException("Cannot find " + before + " in " + text);
    }
    return Long.parseLong(found.group(1));
  }
}
