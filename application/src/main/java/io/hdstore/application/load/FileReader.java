package io.hdstore.application.load;

import io.hdstore.application.follow.Ending;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The port through which loads reach files. It knows formats, and nothing of datasets. A path is
 * always one literal name. Failures are {@link Refusal}s.
 */
public interface FileReader {
  /** The file itself, or the data files in a folder and its subfolders, ordered by name. */
  List<Path> filesIn(Path path);

  /** Something cheap that changes when the file does. */
  String version(Path file);

  TraceReader traces();

  /**
   * @param format null to tell it from the content and the name
   * @param name the name that its owner knows the file by
   */
  default Source open(Path file, String name, @Nullable FileFormat format) {
    return open(file, name, format, Ending.FINISHED, -1);
  }

  /**
   * Opens a file that may grow. Only the bytes that it has now are read.
   *
   * @param size the length at which the ending was judged. A file of another is {@link Ending#OPEN}
   */
  Source open(Path file, String name, @Nullable FileFormat format, Ending ending, long size);
}
