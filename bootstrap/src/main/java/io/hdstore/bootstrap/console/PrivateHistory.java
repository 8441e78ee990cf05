package io.hdstore.bootstrap.console;

import io.hdstore.interchange.file.PrivateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that leaves out whatever looks like a password or a token. */
final class PrivateHistory extends DefaultHistory {
  private static final Pattern SECRET =
      Pattern.compile(
          """
            (?i: (password|passwd|secret|token) \\s*+ (=|:|to\\b)? \\s*+ ['"] )
          | (?i: (password|passwd|secret|token) [=:] | --(password|secret|token) )
          | (?im: ^ \\h*+ (hdstore \\h++)? user \\h++ \\S++ \\h++ \\S++ \\h++ (?!--data) \\S )
          | :// [^/\\s@]++ @
          | \\. \\p{XDigit}{32}
          """,
          Pattern.COMMENTS);

  /** Makes the file, or narrows the permissions of one that is there. */
  static void prepare(Path file) throws IOException {
    new PrivateFile(file).open().close();
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
  }

  @Override
  public void add(Instant time, String line) {
    if (!SECRET.matcher(line).find()) {
      super.add(time, line);
    }
  }
}
