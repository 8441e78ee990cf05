package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.file.OpenFile;
import io.hdstore.adapters.storage.file.Tally;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/**
 * The committed part of the ledger on disk. A file only grows, until the next one replaces it.
 *
 * @param length the bytes that count; with none, the file need not exist
 * @param tally of the frames, each of which has entries of one dataset
 */
public record LedgerFile(long number, long length, Tally tally) {
  public static final String FOLDER = "ledger";

  public static final LedgerFile EMPTY = new LedgerFile(1, 0, Tally.EMPTY);

  /** Damage to a frame costs no more than this many entries. */
  private static final int FRAME_ENTRIES = 256;

  private static final Pattern NAME = Pattern.compile("[0-9a-f]{16}\\.ledger");

  public Path in(Path folder) {
    return folder.resolve(FOLDER).resolve(HexFormat.of().toHexDigits(number) + ".ledger");
  }

  /** Gives out the entries in order, outdated ones too. */
  public void parse(Path file, MemorySegment content, Consumer<LedgerEntry> entries) {
    FileKind.LEDGER.checkHeader(file, content, number);
    for (long position = FileKind.HEADER_BYTES; position < length; ) {
      MemorySegment payload = Frames.requirePayload(file, content, position);
      read(payload, entries);
      position += Frames.OVERHEAD + payload.byteSize();
    }
  }

  /** Gives out the entries that damage has spared, and returns the slots that lack some. */
  long salvage(MemorySegment content, Consumer<LedgerEntry> entries) {
    List<MemorySegment> payloads = Frames.salvage(content, FileKind.HEADER_BYTES, length);
    payloads.forEach(payload -> read(payload, entries));
    return tally.differences(Tally.EMPTY.plus(payloads));
  }

  private static void read(MemorySegment payload, Consumer<LedgerEntry> entries) {
    for (ByteSource source = new ByteSource(payload); source.rest().byteSize() > 0; ) {
      entries.accept(LedgerEntry.read(source));
    }
  }

  /** Without a catalog, only the header and the first frame are known to have been committed. */
  public static void verifyStart(Path file, MemorySegment content) {
    String name = file.getFileName().toString();
    if (NAME.matcher(name).matches()) {
      new LedgerFile(
              HexFormat.fromHexDigitsToLong(name, 0, 16), FileKind.HEADER_BYTES + 1, Tally.EMPTY)
          .parse(file, content, _ -> {});
    }
  }

  /** Removes the files that this one has replaced, and any that never committed. */
  public void deleteOthers(Path folder) {
    Path file = in(folder);
    if (Files.isDirectory(folder.resolve(FOLDER))) {
      Disk.list(folder.resolve(FOLDER)).stream()
          .filter(other -> length == 0 || !other.equals(file))
          .filter(other -> NAME.matcher(other.getFileName().toString()).matches())
          .forEach(Disk::delete);
    }
  }

  LedgerFile next() {
    return new LedgerFile(number + 1, 0, Tally.EMPTY);
  }

  /** Writes entries durably after the committed bytes, and returns what to commit. */
  LedgerFile append(Path folder, Collection<LedgerEntry> entries) {
    if (entries.isEmpty()) {
      return this;
    }
    List<byte[]> frames = framesOf(entries);
    Path file = in(folder);
    Disk.createFolder(folder.resolve(FOLDER));
    try (OpenFile out = OpenFile.of(file)) {
      long end = length;
      if (length == 0) {
        Disk.syncFolder(folder.resolve(FOLDER));
        end = out.write(0, FileKind.LEDGER.header(number));
      }
      for (byte[] frame : frames) {
        end = out.write(end, frame);
      }
      out.sync();
      return new LedgerFile(
          number, end, tally.plus(frames.stream().map(Frames::payloadOf).toList()));
    } catch (IOException e) {
      if (length == 0) {
        Disk.delete(file);
      }
      throw Disk.failed("write", file, e);
    }
  }

  private static List<byte[]> framesOf(Collection<LedgerEntry> entries) {
    return entries.stream()
        .collect(Collectors.groupingBy(entry -> entry.key().datasetId()))
        .values()
        .stream()
        .flatMap(ofDataset -> ofDataset.stream().gather(Gatherers.windowFixed(FRAME_ENTRIES)))
        .map(
            some -> {
              ByteSink sink = new ByteSink(256);
              some.forEach(entry -> entry.write(sink));
              return Frames.frame(sink);
            })
        .toList();
  }
}
