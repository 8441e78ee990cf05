package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The committed part of the ledger on disk. A file only grows, until the next one replaces it.
 *
 * @param length the bytes that count; with none, the file need not exist
 */
public record LedgerFile(long number, long length) {
  public static final String FOLDER = "ledger";

  static final LedgerFile EMPTY = new LedgerFile(1, 0);

  private static final Pattern NAME = Pattern.compile("[0-9a-f]{16}\\.ledger");

  public Path in(Path folder) {
    return folder.resolve(FOLDER).resolve(HexFormat.of().toHexDigits(number) + ".ledger");
  }

  /** Gives out the entries in order, outdated ones too. */
  public void parse(Path file, MemorySegment content, Consumer<LedgerEntry> entries) {
    FileKind.LEDGER.checkHeader(file, content, number);
    for (long position = FileKind.HEADER_BYTES; position < length; ) {
      MemorySegment payload = Frames.requirePayload(file, content, position);
      for (ByteSource source = new ByteSource(payload); source.rest().byteSize() > 0; ) {
        entries.accept(LedgerEntry.read(source));
      }
      position += Frames.OVERHEAD + payload.byteSize();
    }
  }

  /** Without a catalog, only the header and the first frame are known to have been committed. */
  public static void verifyStart(Path file, MemorySegment content) {
    String name = file.getFileName().toString();
    if (NAME.matcher(name).matches()) {
      new LedgerFile(HexFormat.fromHexDigitsToLong(name, 0, 16), FileKind.HEADER_BYTES + 1)
          .parse(file, content, _ -> {});
    }
  }

  /** Removes the files that this one has replaced, and any that never committed. */
  public void deleteOthers(Path folder) {
    Path file = in(folder);
    if (Files.isDirectory(folder.resolve(FOLDER))) {
      Disk.list(folder.resolve(FOLDER)).stream()
          .filter(other -> !other.equals(file))
          .filter(other -> NAME.matcher(other.getFileName().toString()).matches())
          .forEach(Disk::delete);
    }
  }

  LedgerFile next() {
    return new LedgerFile(number + 1, 0);
  }

  /** Writes entries durably after the committed bytes, and returns what to commit. */
  LedgerFile append(Path folder, Collection<LedgerEntry> entries) {
    if (entries.isEmpty()) {
      return this;
    }
    ByteSink sink = new ByteSink(256);
    entries.forEach(entry -> entry.write(sink));
    Path file = in(folder);
    Disk.createFolder(folder.resolve(FOLDER));
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.seek(length);
      if (length == 0) {
        Disk.syncFolder(folder.resolve(FOLDER));
        out.write(FileKind.LEDGER.header(number));
      }
      out.write(Frames.frame(sink));
      out.getFD().sync();
      return new LedgerFile(number, out.getFilePointer());
    } catch (IOException e) {
      if (length == 0) {
        Disk.delete(file);
      }
      throw Disk.failed("write", file, e);
    }
  }
}
