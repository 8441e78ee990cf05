package io.hdstore.adapters.storage.file;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;

/** The kinds of file. Each starts with four letters, its format version and its ID. */
public enum FileKind {
  CATALOG("HDCT", 4),
  LEDGER("HDLD", 3),
  LOG("HDLG", 3),
  SEGMENT("HDSG", 2),
  SIDE("HDSD", 2),
  STUB("HDST", 1),
  CLAIM("HDCL", 1),
  STATE("HDOS", 1),
  BACKUP("HDBK", 1);

  public static final int HEADER_BYTES = 16;

  private final int magic;
  private final int version;

  FileKind(String letters, int version) {
    this.magic =
        MemorySegment.ofArray(letters.getBytes(StandardCharsets.US_ASCII)).get(ByteSource.INT, 0);
    this.version = version;
  }

  public byte[] header(long id) {
    ByteSink sink = new ByteSink(HEADER_BYTES);
    sink.writeInt(magic);
    sink.writeInt(version);
    sink.writeLong(id);
    return sink.toBytes();
  }

  public boolean startsWithHeader(MemorySegment content, long id) {
    return content.byteSize() >= HEADER_BYTES
        && content.asSlice(0, HEADER_BYTES).mismatch(MemorySegment.ofArray(header(id))) < 0;
  }

  public void checkHeader(Path file, MemorySegment content, long id) {
    if (content.byteSize() < HEADER_BYTES || content.get(ByteSource.INT, 0) != magic) {
      throw Disk.damaged(
          file, "it does not start as a " + name().toLowerCase(Locale.ROOT) + " file does");
    }
    int foundVersion = content.get(ByteSource.INT, 4);
    if (foundVersion != version) {
      throw Disk.damaged(
          file,
          "its format version is %d, and this program reads %d".formatted(foundVersion, version));
    }
    long foundId = content.get(ByteSource.LONG, 8);
    if (foundId != id) {
      throw Disk.damaged(file, "its ID is %x, and should be %x".formatted(foundId, id));
    }
  }
}
