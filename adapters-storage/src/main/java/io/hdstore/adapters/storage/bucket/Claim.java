package io.hdstore.adapters.storage.bucket;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The file in which a folder remembers its prefix.
 *
 * @param place tells the folder from a copy of it
 * @param state the last that this folder is known to have written
 * @param pending the nonces of attempts at the next state, any of which may have arrived
 */
public record Claim(String url, long place, State state, List<Long> pending) {
  public static final String NAME = "hdstore.bucket";

  public static Optional<Claim> of(Path folder) {
    Path file = folder.resolve(NAME);
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    MemorySegment content = Disk.read(file);
    FileKind.CLAIM.checkHeader(file, content, 0);
    ByteSource source = new ByteSource(Frames.requirePayload(file, content, FileKind.HEADER_BYTES));
    return Optional.of(
        new Claim(
            Frames.readText(source),
            source.readLong(),
            State.read(source),
            Stream.generate(source::readLong).limit(source.readCount()).toList()));
  }

  /** Refuses to work on a folder without the bucket that it has. */
  public static void requireNone(Path folder) {
    Optional<Claim> claim = of(folder).filter(each -> each.state.number() > 0);
    if (claim.isPresent()) {
      throw claim.get().notSet(folder);
    }
  }

  public HdException notSet(Path folder) {
    return new HdException(
        ErrorCode.INVALID_REQUEST,
        "%s keeps its records in a bucket. Set HD_S3_URL=%s, and the AWS settings that reach it"
            .formatted(folder, url));
  }

  /** No way of copying files keeps both the inode and the birth of the folder's lock file. */
  static long placeOf(Path folder) {
    Path lock = folder.resolve(FolderLock.NAME);
    try {
      long born = Files.readAttributes(lock, BasicFileAttributes.class).creationTime().toMillis();
      return 31 * born + (Long) Files.getAttribute(lock, "unix:ino");
    } catch (IOException e) {
      throw Disk.failed("read", lock, e);
    }
  }

  Claim at(State newer) {
    return new Claim(url, place, newer, List.of());
  }

  Claim attempting(long nonce) {
    return new Claim(url, place, state, Stream.concat(pending.stream(), Stream.of(nonce)).toList());
  }

  void write(Path folder) {
    ByteSink sink = new ByteSink(4096);
    Frames.writeText(sink, url);
    sink.writeLong(place);
    state.write(sink);
    sink.writeCount(pending.size());
    pending.forEach(sink::writeLong);
    Disk.replace(folder.resolve(NAME), FileKind.CLAIM.header(0), Frames.frame(sink));
    Disk.syncFolder(folder);
  }
}
