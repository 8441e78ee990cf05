package io.hdstore.adapters.storage.log;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.file.Quarantine;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The numbered files of the log. Writers that wait for one sync share the next. */
public final class WriteLog implements AutoCloseable {
  public static final String FOLDER = "log";
  public static final long FIRST_NUMBER = 1;

  private static final Pattern NAME = Pattern.compile("([0-9a-f]{16})\\.log(\\.tmp)?");

  private final Path folder;
  private final FolderLock ownership;
  private final Consumer<List<Logged>> publisher;
  private final Queue<Waiting> queue = new ConcurrentLinkedQueue<>();

  /** Fair, so that writers whose records are synced leave before the next sync starts. */
  private final ReentrantLock turn = new ReentrantLock(true);

  private LogFile file;

  private static final class Waiting {
    final LogRecord write;
    final byte[] frame;
    boolean taken;
    boolean published;
    @Nullable HdException failure;

    Waiting(LogRecord write) {
      this.write = write;
      this.frame = write.toFrame();
    }
  }

  /**
   * Recovers the files from {@code first} on, and deletes the older ones.
   *
   * @param publisher hears of durable records in order, those that were recovered too
   */
  public WriteLog(
      Path folder,
      long first,
      FolderLock ownership,
      Quarantine quarantine,
      Function<String, Schema> schemas,
      Consumer<List<Logged>> publisher) {
    this.folder = folder;
    this.ownership = ownership;
    this.publisher = publisher;
    Disk.syncFolder(folder);
    long last = Math.max(first, deleteBefore(first));
    List<Logged> recovered = new ArrayList<>();
    try {
      file = recover(first, last, schemas, recovered);
    } catch (HdException e) {
      if (e.code() != ErrorCode.DAMAGED_FILE) {
        throw e;
      }
      LogSalvage.run(expected(folder, first, Disk.list(folder)), quarantine);
      recovered.clear();
      file = recover(first, last, schemas, recovered);
    }
    publisher.accept(recovered);
  }

  /** Whether the folder holds anything more than an empty log. */
  public static boolean holdsRecords(Path folder) {
    return Files.isDirectory(folder)
        && Disk.list(folder).stream().anyMatch(file -> file.toFile().length() > Mark.END);
  }

  /** The files that a log from {@code first} on must have, given the files that are there. */
  public static List<Path> expected(Path folder, long first, Collection<Path> present) {
    long last = present.stream().mapToLong(WriteLog::numberOf).reduce(first, Math::max);
    return LongStream.rangeClosed(first, last).mapToObj(n -> LogFile.path(folder, n)).toList();
  }

  /** The number in the name of a log file, or 0 for any other file. */
  public static long numberOf(Path file) {
    Matcher name = NAME.matcher(file.getFileName().toString());
    return name.matches() && name.group(2) == null
        ? HexFormat.fromHexDigitsToLong(name.group(1))
        : 0;
  }

  /** Checks every record that is known to have been acknowledged. */
  public static void verify(Path file, MemorySegment content) {
    var _ = LogFile.parse(file, content, numberOf(file), _ -> {});
  }

  public static void create(Path folder) {
    Disk.createFolder(folder);
    LogFile.create(folder, FIRST_NUMBER).close();
  }

  /** Returns once the record is durable and published. */
  public void append(LogRecord write) {
    Waiting mine = new Waiting(write);
    queue.add(mine);
    turn.lock();
    try {
      if (!mine.taken) {
        commitGroup();
      }
    } finally {
      turn.unlock();
    }
    HdException failure = mine.failure;
    if (failure != null) {
      throw new HdException(failure.code(), failure.getMessage(), failure);
    }
    if (!mine.published) {
      throw unexpectedFailure();
    }
  }

  /** Ends the current file. Every record so far lies in a file below the returned number. */
  public long seal() {
    turn.lock();
    try {
      ownership.checkWritable();
      if (!file.isEmpty()) {
        LogFile sealed = file;
        file = LogFile.create(folder, sealed.number() + 1);
        sealed.close();
      }
      return file.number();
    } finally {
      turn.unlock();
    }
  }

  /** Deletes the files that the catalog no longer needs, and returns the highest number left. */
  public long deleteBefore(long first) {
    long highest = 0;
    for (Path path : Disk.list(folder)) {
      Matcher name = NAME.matcher(path.getFileName().toString());
      if (name.matches()) {
        long number = HexFormat.fromHexDigitsToLong(name.group(1));
        if (number < first || name.group(2) != null) {
          Disk.delete(path);
        } else {
          highest = Math.max(highest, number);
        }
      }
    }
    return highest;
  }

  @Override
  public void close() {
    turn.lock();
    try {
      file.close();
    } finally {
      turn.unlock();
    }
  }

  /** Returns the last file, open. */
  private LogFile recover(
      long first, long last, Function<String, Schema> schemas, List<Logged> into) {
    for (long number = first; number < last; number++) {
      recover(folder, number, schemas, into).close();
    }
    return recover(folder, last, schemas, into);
  }

  private static LogFile recover(
      Path folder, long number, Function<String, Schema> schemas, List<Logged> into) {
    return LogFile.recover(
        folder,
        number,
        payload ->
            into.add(new Logged(number, payload.byteSize(), LogRecord.read(payload, schemas))));
  }

  private void commitGroup() {
    List<Waiting> group = new ArrayList<>();
    for (Waiting next = queue.poll(); next != null; next = queue.poll()) {
      next.taken = true;
      group.add(next);
    }
    try {
      ownership.checkWritable();
      appendOrUndo(group.stream().map(waiting -> waiting.frame).toList());
      publisher.accept(
          group.stream()
              .map(waiting -> new Logged(file.number(), waiting.frame.length, waiting.write))
              .toList());
      group.forEach(waiting -> waiting.published = true);
    } catch (HdException e) {
      group.forEach(waiting -> waiting.failure = e);
    } catch (RuntimeException | Error e) {
      ownership.refuseWrites(unexpectedFailure());
      throw e;
    }
  }

  private void appendOrUndo(List<byte[]> frames) {
    try {
      file.append(frames);
    } catch (HdException e) {
      try {
        file.cutTail();
      } catch (HdException stuck) {
        ownership.refuseWrites(stuck);
      }
      throw e;
    }
  }

  private HdException unexpectedFailure() {
    return new HdException(ErrorCode.STORAGE_FAILED, "Cannot commit to the log in " + folder);
  }
}
