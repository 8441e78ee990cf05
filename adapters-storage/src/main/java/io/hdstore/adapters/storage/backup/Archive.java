package io.hdstore.adapters.storage.backup;

import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.catalog.LedgerFile;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The one file that makes a backup whole. It holds a data folder's small files, by their paths in
 * that folder, and so its catalog says which segments count.
 */
public final class Archive {
  static final String NAME = "hdstore.backup";

  /** Marks a folder as a place for backups, also before the first one is whole. */
  static final String LOCK = "hdstore.backup.lock";

  /** Lies in a data folder until its restore has finished. */
  static final String RESTORING = "hdstore.restoring";

  /** The same for a rebuild from a bucket. */
  static final String REBUILDING = "hdstore.rebuilding";

  private Archive() {}

  /** Refuses a folder that looks like a data folder and must not be used as one. */
  public static void requireDataFolder(Path folder) {
    if (isBackup(folder)) {
      throw HdException.invalid(
          "%s is a backup, not a data folder. Use hdstore restore".formatted(folder));
    }
    if (Files.exists(folder.resolve(RESTORING))) {
      throw HdException.invalid(
          "The restore into %s did not finish. Run it again".formatted(folder));
    }
    if (Files.exists(folder.resolve(REBUILDING))) {
      throw HdException.invalid("The rebuild of %s did not finish. Run it again".formatted(folder));
    }
  }

  static boolean isBackup(Path folder) {
    return Files.exists(folder.resolve(NAME)) || Files.exists(folder.resolve(LOCK));
  }

  static Map<String, byte[]> read(Path backup) {
    Path file = backup.resolve(NAME);
    MemorySegment content = Disk.read(file);
    FileKind.BACKUP.checkHeader(file, content, 0);
    ByteSource source = new ByteSource(Frames.requirePayload(file, content, FileKind.HEADER_BYTES));
    Map<String, byte[]> files = new TreeMap<>();
    for (int left = source.readCount(); left > 0; left--) {
      String name = Frames.readText(source);
      if (leadsOutside(name)) {
        throw Disk.damaged(file, "it names a file outside the data folder");
      }
      files.put(name, source.readSection().toArray(ValueLayout.JAVA_BYTE));
    }
    return files;
  }

  /** The folder of a role that stores no records has no catalog, which counts as an empty one. */
  static Catalog catalogOf(Path folder, Map<String, byte[]> files) {
    byte[] content = files.get(Catalog.NAME);
    return content == null
        ? new Catalog(0, WriteLog.FIRST_NUMBER, LedgerFile.EMPTY, List.of())
        : Catalog.parse(Catalog.fileIn(folder), MemorySegment.ofArray(content));
  }

  /** Only its owner may read it, because it holds the users' secrets. */
  static void write(Path backup, Map<String, byte[]> files) {
    ByteSink sink = new ByteSink(4096);
    sink.writeCount(files.size());
    files.forEach(
        (name, content) -> {
          Frames.writeText(sink, name);
          sink.writeSection(content);
        });
    Disk.replacePrivately(backup.resolve(NAME), FileKind.BACKUP.header(0), Frames.frame(sink));
    Disk.syncFolder(backup);
  }

  /** The file that has this path in a data folder. */
  static Path inside(Path data, String name) {
    if (leadsOutside(name)) {
      throw Disk.damaged(Path.of(name), "it lies outside the data folder");
    }
    return data.toAbsolutePath().resolve(name);
  }

  private static boolean leadsOutside(String name) {
    return Path.of(name).isAbsolute() || Path.of(name).normalize().startsWith("..");
  }
}
