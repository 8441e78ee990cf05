package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.backup.Takeover;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.adapters.storage.bucket.Claim;
import io.hdstore.application.store.ObjectStore;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Objects on the heap, and clients of them whose requests a test can watch and disturb. */
final class MemoryBucket {
  static final Consumer<String> OUTAGE =
      request -> {
        throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "No answer to " + request);
      };

  final Map<String, byte[]> objects = new ConcurrentHashMap<>();

  /** A client whose hooks hear of each request as "create KEY", "read KEY" and so on. */
  class Client implements ObjectStore {
    volatile Consumer<String> before = _ -> {};
    volatile Consumer<String> after = _ -> {};

    /** With none, its store looks like one that has stalled. */
    Duration heartbeat = Duration.ZERO;

    @Override
    public String url() {
      return "memory://bucket/";
    }

    @Override
    public boolean create(String key, MemorySegment content) {
      byte[] bytes = content.toArray(ValueLayout.JAVA_BYTE);
      return request("create " + key, () -> objects.putIfAbsent(key, bytes) == null);
    }

    @Override
    public byte[] read(String key, long offset, int length) {
      byte[] bytes = request("read " + key, () -> objects.getOrDefault(key, new byte[0]));
      if (offset + length > bytes.length) {
        throw new HdException(ErrorCode.DAMAGED_FILE, url() + key + " is missing or cut short");
      }
      return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
    }

    @Override
    public Map<String, Long> list(String start) {
      return request(
          "list " + start,
          () ->
              objects.entrySet().stream()
                  .filter(object -> object.getKey().startsWith(start))
                  .collect(Collectors.toMap(Map.Entry::getKey, it -> (long) it.getValue().length)));
    }

    @Override
    public void delete(String key) {
      var _ = request("delete " + key, () -> objects.remove(key));
    }

    @Override
    public void close() {}

    /** With no patience, so that a test decides when a request is tried again. */
    BucketOptions options(long cacheBytes, boolean rescues) {
      return new BucketOptions(
          this, cacheBytes, Duration.ofDays(1), heartbeat, Duration.ZERO, rescues);
    }

    BucketOptions options() {
      return options(1, false);
    }

    /** A store that keeps nothing on its disk that is uploaded. */
    FolderStore open(Path folder) {
      return MemoryBucket.open(folder, options());
    }

    private <T> T request(String name, Supplier<T> effect) {
      before.accept(name);
      T result = effect.get();
      after.accept(name);
      return result;
    }
  }

  Client client() {
    return new Client();
  }

  static FolderStore open(Path folder, BucketOptions options) {
    return FolderStore.open(
        folder,
        Runnable::run,
        new Tuning(
            Folders.RUN, 64, Folders.LOG_WRITES, 1 << 30, 1 << 16, 50_000, Duration.ofDays(1)),
        Surroundings.SYSTEM,
        options);
  }

  FolderStore rebuild(Path folder) {
    var _ = Takeover.rebuild(folder, client().options(), () -> {}, _ -> {});
    return client().open(folder);
  }

  /** The objects that the folder's last state does not account for. */
  int orphans(Path folder) {
    var files = Claim.of(folder).orElseThrow().state().files();
    return objects.size()
        - 1
        - (int) files.values().stream().flatMap(List::stream).distinct().count();
  }
}
