package io.hdstore.adapters.duckdb.files;

import io.hdstore.adapters.duckdb.traces.LocalTraceReader;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.FileReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.TraceReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Reads files from the local disk. Any thread may use it. */
public final class LocalFileReader implements FileReader {
  private static final Set<String> EVE_OBJECTS = Set.of("flow", "tcp");
  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(StandardCharsets.UTF_8);

  @Override
  public List<Path> filesIn(Path path) {
    try {
      if (!Files.readAttributes(path, BasicFileAttributes.class).isDirectory()) {
        return List.of(path);
      }
      List<Path> files = Folders.filesIn(path);
      if (files.isEmpty()) {
        throw Refusals.request("the folder holds no data files");
      }
      return files;
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }

  @Override
  public String fingerprint(Path file, Executor executor) {
    try {
      return Fingerprint.of(file, executor);
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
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
  public Source open(Path file, String name, @Nullable FileFormat format) {
    try {
      Input input = new Input(file);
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
    if (input.startsWith(BYTE_ORDER_MARK)) {
      input.stream().skipNBytes(BYTE_ORDER_MARK.length);
    }
    String head = Formats.head(input);
    if (head.isEmpty()) {
      throw new Refusal(null, "it is empty");
    }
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
