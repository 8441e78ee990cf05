package io.hdstore.interchange.file;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * A last line with the CRC32C of a text file. Without it, damage could turn one valid text into
 * another, such as a policy into that of a user who does not exist.
 */
public final class Seal {
  private static final int BYTES = lineFor(new byte[0], 0).length();

  private Seal() {}

  public static String on(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return text + lineFor(bytes, bytes.length);
  }

  /** The text before the seal, which must fit it. */
  public static String open(Path file, byte[] content) {
    int end = content.length - BYTES;
    if (end < 0
        || !lineFor(content, end).equals(new String(content, end, BYTES, StandardCharsets.UTF_8))) {
      throw new HdException(
          ErrorCode.DAMAGED_FILE,
          "Cannot read " + file + ": it is damaged or was edited, and does not match its checksum");
    }
    return new String(content, 0, end, StandardCharsets.UTF_8);
  }

  private static String lineFor(byte[] content, int length) {
    CRC32C crc = new CRC32C();
    crc.update(content, 0, length);
    return "\ncrc32c " + HexFormat.of().toHexDigits((int) crc.getValue()) + "\n";
  }
}
