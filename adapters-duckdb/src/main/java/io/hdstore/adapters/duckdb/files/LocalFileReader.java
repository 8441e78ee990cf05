package io.hdstore.adapters.duckdb.files;

import io.hdstore.adapters.duckdb.traces.LocalTraceReader;
import io.hdstore.application.follow.Ending;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.FileReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads files from the local disk. Any thread may use it. */
public final class LocalFileReader implements FileReader {
  private static final Set<String> EVE_OBJECTS = Set.of("flow", "tcp");

  @Override
  public List<Path> filesIn(Path path) {
    List<Path> files = filesSoFarIn(path);
    if (files.isEmpty()) {
      throw Refusals.request("the folder holds no data files");
    }
    return files;
  }

  /** Like {@link #filesIn}, for a folder that may still be empty. */
  public List<Path> filesSoFarIn(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class).isDirectory()
          ? Folders.filesIn(path)
          : List.of(path);
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }

  /** A file's first few thousand bytes, unpacked, each as one character. */
  public String head(Path file) throws IOException {
    try (Input input = new Input(file, Ending.OPEN, -1)) {
      return Formats.head(input);
    }
  }

  @Override
  public String version(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw Refusals.request("it is not a plain file; save a pipe's output as one first");
      }
      return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime();
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }

  @Override
  public TraceReader traces() {
    return new LocalTraceReader();
  }

  @Override
  public Source open(
      Path file, String name, @Nullable FileFormat format, Ending ending, long size) {
    try {
      Input input = new Input(file, ending, size);
      try {
        return read(input, name, format);
      } catch (IOException | RuntimeException failure) {
        input.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }

  private static Source read(Input input, String name, @Nullable FileFormat given)
      throws IOException {
    String head = Formats.head(input);
    if (head.isEmpty()) {
      throw new Refusal(null, "it is empty");
    }
    ForeignFormat.refuse(head);
    return switch (given == null || given.holdsFlows() ? Formats.of(head, name) : given) {
      case CSV, NFDUMP, AWS_VPC, ZEEK, SURICATA, GOFLOW2 ->
          NetworkListSource.recognizes(input)
              ? new NetworkListSource(input)
              : new CsvSource(input, ',');
      case DFTRACER -> throw new IllegalArgumentException("Traces have a reader of their own");
      case TSV -> new CsvSource(input, '\t');
      case JSONL -> new JsonSource(input, given == FileFormat.SURICATA ? EVE_OBJECTS : Set.of());
      case PARQUET -> ParquetFiles.open(input);
      case ARROW -> ArrowSource.ofFile(input, head);
    };
  }
}
