package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.adapters.storage.backup.Takeover;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.contract.Events;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One folder owns a prefix, whatever becomes of its requests and whenever another takes over. */
class OwnershipTest {
  private static final Map<Integer, Integer> FOUR_WRITES = Map.of(0, 100, 1, 100, 2, 100, 3, 100);
  private static final Map<Integer, Integer> FIVE_WRITES =
      Map.of(0, 100, 1, 100, 2, 100, 3, 100, 4, 5);

  private MemoryBucket bucket = new MemoryBucket();
  @TempDir Path scratch;

  @Test
  void ofFoldersThatRaceForAPrefixOneGetsIt() {
    List<Boolean> opened =
        Events.together(
            4,
            node -> {
              try {
                bucket.client().open(scratch.resolve("node" + node)).close();
                return true;
              } catch (HdException e) {
                return false;
              }
            });
    assertThat(opened).containsOnlyOnce(true);
  }

  @Test
  void aServerThatIgnoresTheConditionIsRefused() {
    MemoryBucket.Client careless =
        bucket.new Client() {
          @Override
          public boolean create(String key, MemorySegment content) {
            bucket.objects.remove(key);
            return super.create(key, content);
          }
        };

    assertThat(Events.assertFails(ErrorCode.STORAGE_FAILED, () -> careless.open(scratch)))
        .hasMessageContaining("ignores If-None-Match");
    assertThat(bucket.objects).isEmpty();
  }

  @Test
  void aCopyCanOnlyBeReadUntilItTakesOver() throws IOException {
    Path first = scratch.resolve("first");
    try (FolderStore original = withFourWrites(bucket.client(), first)) {
      Events.write(original, 4, 5);
      Path copy = copyOf(first, "copy");
      Path stale = copyOf(first, "stale");
      assertThat(Events.assertFails(ErrorCode.STORAGE_FAILED, () -> bucket.client().open(copy)))
          .hasMessageContaining("is a copy");
      Set<String> before = Set.copyOf(bucket.objects.keySet());
      try (FolderStore rescued = MemoryBucket.open(copy, bucket.client().options(1, true))) {
        assertThat(Events.census(rescued)).isEqualTo(FIVE_WRITES);
        Events.assertFails(ErrorCode.STORAGE_FAILED, () -> Events.write(rescued, 5, 5));
      }
      assertThat(bucket.objects.keySet()).isEqualTo(before);

      takeOver(copy);
      Events.assertFails(ErrorCode.STORAGE_FAILED, () -> takeOver(stale));
      original.upload();
      assertShutOut(original);
      try (FolderStore moved = bucket.client().open(copy)) {
        assertThat(Events.census(moved)).isEqualTo(FIVE_WRITES);
      }
    }
    assertThat(Events.assertFails(ErrorCode.STORAGE_FAILED, () -> bucket.client().open(first)))
        .hasMessageContaining("no longer owns");
  }

  @Test
  void aRunningOwnerIsNotReplacedAndOneThatStoppedIsWithNoWait() throws IOException {
    MemoryBucket.Client client = bucket.client();
    client.heartbeat = Duration.ofMillis(200);
    Path first = scratch.resolve("first");
    Path heir = scratch.resolve("heir");
    try (FolderStore owner = withFourWrites(client, first)) {
      Path copy = copyOf(first, "copy");

      assertThat(Events.assertFails(ErrorCode.STORAGE_FAILED, () -> bucket.rebuild(heir)))
          .hasMessageContaining("its owner is running");
      assertThat(Events.assertFails(ErrorCode.STORAGE_FAILED, () -> takeOver(copy)))
          .hasMessageContaining("its owner is running");
      Events.write(owner, 4, 5);
    }

    assertThat(bucket.orphans(first)).isZero();
    try (FolderStore rebuilt = bucket.rebuild(heir)) {
      assertThat(Events.census(rebuilt)).isEqualTo(FIVE_WRITES);
    }
  }

  /** The old owner stalls before each of its requests in turn, while a new one moves far ahead. */
  @Test
  void anOldOwnerHarmsNothingWheneverItIsReplaced() {
    int stall = 0;
    for (boolean reached = true; reached; stall++) {
      bucket = new MemoryBucket();
      MemoryBucket.Client client = bucket.client();
      Path heir = scratch.resolve("heir" + stall);
      AtomicReference<Map<Integer, Integer>> inherited = new AtomicReference<>();
      try (FolderStore old = withFourWrites(client, scratch.resolve("old" + stall))) {
        Events.write(old, 4, 5);
        old.settle();
        client.before = atRequest(stall, _ -> inherited.set(takeOverAndWrite(heir)));
        old.upload();
        client.before = _ -> {};
        reached = inherited.get() != null;
        if (reached) {
          old.upload();
          assertShutOut(old);
        }
      }
      if (reached) {
        assertHolds(heir, inherited.get());
      }
    }
    assertThat(stall).isGreaterThan(10);
  }

  /** From each request in turn the answers are lost, and then the owner restarts or is rebuilt. */
  @Test
  void aCrashAtAnyRequestLeavesAWholeStateAndNoOrphan() {
    int crash = 0;
    for (boolean reached = true; reached; crash++) {
      bucket = new MemoryBucket();
      MemoryBucket.Client client = bucket.client();
      Path folder = scratch.resolve("crashed" + crash);
      try (FolderStore store = withFourWrites(client, folder)) {
        Events.write(store, 4, 5);
        store.settle();
        client.after =
            atRequest(
                crash,
                request -> {
                  client.before = MemoryBucket.OUTAGE;
                  MemoryBucket.OUTAGE.accept(request);
                });
        store.upload();
        reached = !store.status().problems().isEmpty();
      }
      MemoryBucket left = new MemoryBucket();
      left.objects.putAll(bucket.objects);
      try (FolderStore rebuilt = left.rebuild(scratch.resolve("rebuilt" + crash))) {
        assertThat(Events.census(rebuilt)).isIn(FOUR_WRITES, FIVE_WRITES);
      }
      assertHolds(folder, FIVE_WRITES);
    }
    assertThat(crash).isGreaterThan(10);
  }

  private void takeOver(Path copy) {
    Takeover.byCopy(copy, bucket.client().options(), () -> {}, _ -> {});
  }

  private Map<Integer, Integer> takeOverAndWrite(Path heir) {
    try (FolderStore store = bucket.rebuild(heir)) {
      assertThat(Events.census(store)).isIn(FOUR_WRITES, FIVE_WRITES);
      Events.write(store, 7, 2);
      store.upload();
      Events.write(store, 8, 2);
      return Events.census(store);
    }
  }

  private void assertHolds(Path owner, Map<Integer, Integer> writes) {
    try (FolderStore store = bucket.client().open(owner)) {
      store.upload();
      assertThat(store.status().problems()).isEmpty();
      assertThat(Events.census(store)).isEqualTo(writes);
    }
    Backups backups = new Backups(() -> {}, _ -> {}, bucket.client()::options);
    assertThat(backups.verify(owner).damage()).isEmpty();
    assertThat(bucket.orphans(owner)).isZero();
  }

  private static void assertShutOut(FolderStore store) {
    assertThat(store.status().problems()).contains(StoreStatus.Problem.BUCKET_LOST);
    Events.assertFails(ErrorCode.STORAGE_FAILED, () -> Events.write(store, 9, 1));
    Events.assertFails(ErrorCode.STORAGE_FAILED, store::snapshot);
  }

  private static FolderStore withFourWrites(MemoryBucket.Client client, Path folder) {
    FolderStore store = client.open(folder);
    FOUR_WRITES.forEach((write, count) -> Events.write(store, write, count));
    store.upload();
    return store;
  }

  private static Consumer<String> atRequest(int number, Consumer<String> action) {
    AtomicInteger seen = new AtomicInteger();
    return request -> {
      if (seen.getAndIncrement() == number) {
        action.accept(request);
      }
    };
  }

  private Path copyOf(Path folder, String name) throws IOException {
    Path copy = scratch.resolve(name);
    for (Path file : Folders.files(folder, "")) {
      Path target = copy.resolve(folder.relativize(file));
      Files.createDirectories(target.getParent());
      Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
    }
    return copy;
  }
}
