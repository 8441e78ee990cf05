package io.hdstore.benchmarks.workload;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** The traces of a made-up training job, a gzipped file for each process. They are made once. */
public record TraceJob(Path work, long events, long seed) {
  public static final int PROCESSES = 8;

  /** Rises when the generated text changes, so that older files are not used again. */
  private static final int VERSION = 1;

  /** Holds the traces, and the engines' copies of them. */
  public Path folder() {
    return work.resolve("traces-%d-seed%d-v%d".formatted(events, seed, VERSION));
  }

  /** The folder with nothing but the trace files. */
  public Path traces() throws IOException {
    Path traces = folder().resolve("pfw");
    if (!Files.exists(traces)) {
      Path partial = Files.createDirectories(folder().resolve("partial"));
      IntStream.range(0, PROCESSES).parallel().forEach(rank -> write(partial, rank));
      Disk.sync(partial);
      Files.move(partial, traces);
    }
    return traces;
  }

  private void write(Path folder, int rank) {
    Path file = folder.resolve("trace-%d-of-%d.pfw.gz".formatted(rank, PROCESSES));
    try (Writer out =
        new OutputStreamWriter(
            new BufferedOutputStream(
                new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), 1 << 16),
            StandardCharsets.UTF_8)) {
      new TracedProcess(out, seed, rank).run((events + rank) / PROCESSES);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
