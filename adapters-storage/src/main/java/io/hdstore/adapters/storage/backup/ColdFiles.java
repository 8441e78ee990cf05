package io.hdstore.adapters.storage.backup;

import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.adapters.storage.bucket.Claim;
import io.hdstore.adapters.storage.bucket.Downloads;
import io.hdstore.adapters.storage.bucket.Part;
import io.hdstore.adapters.storage.bucket.Requests;
import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a data folder's bucket, if it has one, without its owner's help. */
final class ColdFiles implements AutoCloseable {
  private final Path data;
  private final Supplier<@Nullable BucketOptions> bucket;
  private final Runnable checkpoint;
  private final AtomicLong copied = new AtomicLong();
  private @Nullable Requests requests;

  ColdFiles(Path data, Supplier<@Nullable BucketOptions> bucket, Runnable checkpoint) {
    this.data = data;
    this.bucket = bucket;
    this.checkpoint = checkpoint;
  }

  long copiedBytes() {
    return copied.get();
  }

  /**
   * Downloads those of the segment files that the target lacks, and returns the size of all. It
   * returns nothing if the owner has deleted one meanwhile.
   */
  OptionalLong copy(Set<Path> files, Path target, Consumer<String> notices) {
    Disk.createFolder(target);
    Map<String, List<Part>> uploaded = uploaded();
    AtomicLong bytes = new AtomicLong();
    AtomicBoolean outdated = new AtomicBoolean();
    Consumer<Path> copier =
        file -> {
          checkpoint.run();
          try {
            bytes.addAndGet(
                copy(partsOf(file, uploaded), target.resolve(file.getFileName()), notices));
          } catch (HdException e) {
            if (e.code() != ErrorCode.DAMAGED_FILE || isInCatalog(file)) {
              throw e;
            }
            outdated.set(true);
          }
        };
    if (!files.isEmpty()) {
      requests().forEach(files, _ -> Long.MAX_VALUE, copier);
    }
    return outdated.get() ? OptionalLong.empty() : OptionalLong.of(bytes.get());
  }

  /** Checks the stubs of the cold files and all that is in the bucket, and counts the files. */
  int verify(Set<Path> cold, Consumer<String> damage) {
    if (uploaded().isEmpty() && cold.isEmpty()) {
      return 0;
    }
    Map<String, Optional<String>> findings = new Downloads(requests()).verify(checkpoint);
    findings.values().forEach(finding -> finding.ifPresent(damage));
    for (Path file : cold) {
      try {
        var _ = partsOf(file, findings);
        Path stub = SegmentFolder.stubOf(file);
        SegmentFolder.verify(stub, Disk.read(stub));
      } catch (HdException e) {
        if (isInCatalog(file)) {
          damage.accept(e.getMessage());
        }
      }
    }
    return findings.size() + cold.size();
  }

  @Override
  public void close() {
    if (requests != null) {
      requests.close();
    }
  }

  private long copy(List<Part> parts, Path copy, Consumer<String> notices) {
    long size = Part.lengthOf(parts);
    if (!Backups.isSound(copy, notices)) {
      new Downloads(requests()).save(parts, copy);
      copied.addAndGet(size);
    }
    return size;
  }

  private Map<String, List<Part>> uploaded() {
    return Claim.of(data).map(claim -> claim.state().files()).orElse(Map.of());
  }

  private <T> T partsOf(Path file, Map<String, T> uploaded) {
    T parts = uploaded.get(data.relativize(file).toString());
    if (parts == null) {
      throw Disk.damaged(file, "it is neither in the data folder nor in its bucket");
    }
    return parts;
  }

  private boolean isInCatalog(Path file) {
    return Catalog.read(data).segmentFiles().contains(String.valueOf(file.getFileName()));
  }

  private synchronized Requests requests() {
    if (requests == null) {
      BucketOptions options = bucket.get();
      if (options == null) {
        throw Claim.of(data).orElseThrow().notSet(data);
      }
      requests = new Requests(options);
    }
    return requests;
  }
}
