package io.hdstore.application.load;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The port through which loads reach files. It knows formats, and nothing of datasets. A path is
 * always one literal name. Failures are {@link Refusal}s.
 */
public interface FileReader {
  /** The file itself, or the data files in a folder and its subfolders, ordered by name. */
  List<Path> filesIn(Path path);

  /** Differs between files unless their bytes are equal. The work is spread over the executor. */
  String fingerprint(Path file, Executor executor);

  /** Something cheap that changes when the file does. */
  String version(Path file);

  TraceReader traces();

  /**
   * @param format null to tell it from the content and the name
   * @param name the name that its owner knows the file by
   */
  Source open(Path file, String name, @Nullable FileFormat format);
}
