package io.hdstore.interchange.upload;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.FileFaults;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * Where uploads wait as files while they are loaded.
 *
 * @param limit the most bytes in one upload, as it is sent
 */
public record Spool(Path folder, long limit) {
  /** Writes an upload as it arrives. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Puts the content in a file that exists while the reader runs. */
  public <T> T withFile(Content content, Function<Path, T> reader) {
    try {
      Path file = Files.createTempFile(Files.createDirectories(folder), "upload-", "");
      try {
        try (OutputStream out = Files.newOutputStream(file)) {
          content.writeTo(out);
        }
        return reader.apply(file);
      } finally {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new HdException(
          String.valueOf(e.getMessage()).contains("No space left")
              ? ErrorCode.DISK_FULL
              : ErrorCode.STORAGE_FAILED,
          "Cannot keep the records in " + folder + ": " + FileFaults.reason(e),
          e);
    }
  }
}
