package io.hdstore.adapters.duckdb.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the data files in a folder. */
final class Folders {
  /** What tools and people leave beside data: markers such as _SUCCESS, checksums and notes. */
  private static final Pattern COMPANION =
      Pattern.compile(
          "_.*|(readme|license).*|.*\\.(md|crc|md5|sha256|zindex|[bp]?idx|gzi|dftindex)|thumbs\\.db|desktop\\.ini",
          Pattern.CASE_INSENSITIVE);

  private Folders() {}

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> !Files.isDirectory(path) && isData(folder.relativize(path)))
          .sorted()
          .toList();
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }

  private static boolean isData(Path relative) {
    for (Path part : relative) {
      if (part.toString().startsWith(".")) {
        return false;
      }
    }
    String name = String.valueOf(relative.getFileName());
    return Formats.named(name) != null || !COMPANION.matcher(name).matches();
  }
}
