package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.scan.RemoteBlock;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.application.write.Move;
import io.hdstore.contract.Events;
import io.hdstore.contract.StoreContract;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.interchange.file.Seal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store that keeps no uploaded data on its disk. */
class ColdStoreTest extends StoreContract {
  private final MemoryBucket bucket = new MemoryBucket();
  private final MemoryBucket.Client client = bucket.client();
  @TempDir Path folder;
  @TempDir Path other;

  @Override
  protected Store open() {
    return client.open(folder);
  }

  @Override
  protected void settle() {
    upload();
    ((FolderStore) store).settle();
    upload();
  }

  @Test
  void aRebuildHasTheLogTheLedgerThePositionsAndTheUsersButNoData() throws IOException {
    Events.write(store, 1, 5000);
    Events.write(store, 2, 3);
    try (Draft draft = store.moving(SCHEMA, new Move("topic-0", Move.START))) {
      draft.moveTo("offset 17");
      draft.commit();
    }
    Files.writeString(folder.resolve("hdstore.member"), Seal.on("its key"));
    upload();
    Events.write(store, 3, 3);

    try (FolderStore rebuilt = bucket.rebuild(other)) {
      assertThat(Folders.files(other, ".seg")).isEmpty();
      assertThat(Events.census(rebuilt)).isEqualTo(Map.of(1, 5000, 2, 3));
      assertThat(Events.write(rebuilt, 1, 5000).duplicate()).isTrue();
      assertThat(Events.write(rebuilt, 2, 3).duplicate()).isTrue();
      assertThat(rebuilt.positions(SCHEMA.id(), "").getFirst().mark()).isEqualTo("offset 17");
      assertThat(other.resolve("hdstore.member")).hasContent(Seal.on("its key"));
    }
  }

  @Test
  void whileTheBucketIsDownNothingIsEvictedAndTheLagShows() {
    client.before = MemoryBucket.OUTAGE;
    store.close();
    store = open();
    Events.write(store, 1, 500);
    Events.write(store, 2, 3);
    upload();
    assertThat(Folders.files(folder, ".seg")).hasSize(1);
    assertThat(status().problems()).containsExactly(StoreStatus.Problem.UPLOAD_FAILED);
    assertThat(status().upload().lag()).isPositive();
    assertThat(status().upload().pendingBytes()).isGreaterThan(status().bytes());

    client.before = _ -> {};
    upload();
    assertThat(Folders.files(folder, ".seg")).isEmpty();
    assertThat(status().problems()).isEmpty();
    assertThat(status().upload().lag()).isZero();
    assertThat(status().upload().pendingBytes()).isZero();

    client.before = MemoryBucket.OUTAGE;
    Events.assertFails(ErrorCode.UPSTREAM_UNAVAILABLE, () -> Events.census(store));
  }

  @Test
  void aRequestIsTriedAgainEvenIfItsFirstAttemptOutlastedThePatience() {
    store.close();
    Duration least = Duration.ofNanos(1);
    store =
        MemoryBucket.open(
            folder, new BucketOptions(client, 1, Duration.ofDays(1), Duration.ZERO, least, false));
    Events.write(store, 1, 500);
    Set<String> failed = ConcurrentHashMap.newKeySet();
    client.before =
        request -> {
          if (failed.add(request)) {
            MemoryBucket.OUTAGE.accept(request);
          }
        };
    store.close();

    try (FolderStore rebuilt = bucket.rebuild(other)) {
      assertThat(Events.census(rebuilt)).isEqualTo(Map.of(1, 500));
    }
  }

  @Test
  void aSnapshotOutlivesAnEvictionAndADrop() {
    Events.write(store, 1, 500);
    try (Snapshot hot = store.snapshot()) {
      List<Block> mapped = hot.blocks(SCHEMA);
      upload();
      try (Snapshot cold = store.snapshot()) {
        store.change(new DatasetChange.Drop(SCHEMA.id()));
        upload();
        assertThat(Events.census(cold.blocks(SCHEMA))).isEqualTo(Map.of(1, 500));
      }
      assertThat(Events.census(mapped)).isEqualTo(Map.of(1, 500));
      assertThat(bucket.orphans(folder)).isOne();
    }
    upload();
    assertThat(bucket.orphans(folder)).isZero();
    assertThat(Folders.files(folder.resolve("segments"), "")).isEmpty();
  }

  @Test
  void theCacheKeepsTheNewestSegmentsThatFit() {
    store.close();
    store = MemoryBucket.open(folder, client.options(10_000, false));
    Events.write(store, SCHEMA, null, Events.rows(1, 0, 20 * Folders.RUN, row -> row));
    upload();

    assertThat(Folders.files(folder, ".seg").stream().mapToLong(it -> it.toFile().length()).sum())
        .isBetween(5000L, 10_000L)
        .isEqualTo(status().upload().cachedBytes());
    try (Snapshot snapshot = store.snapshot()) {
      assertThat(snapshot.blocks(SCHEMA).getFirst()).isInstanceOf(RemoteBlock.class);
      assertThat(snapshot.blocks(SCHEMA).getLast()).isNotInstanceOf(RemoteBlock.class);
    }
  }

  @Test
  void aBucketCanBeAddedToAFolderButNotLeftOut() {
    try (FolderStore plain = Folders.open(other)) {
      Events.write(plain, 1, 500);
    }
    MemoryBucket own = new MemoryBucket();
    own.client().open(other).close();

    assertThat(Events.assertFails(ErrorCode.INVALID_REQUEST, () -> Folders.open(other)))
        .hasMessageContaining("HD_S3_URL=memory://bucket/");
    assertThat(
            Events.assertFails(
                ErrorCode.STORAGE_FAILED, () -> new MemoryBucket().client().open(other)))
        .hasMessageContaining("lacks what");
    try (FolderStore again = own.client().open(other)) {
      assertThat(Events.census(again)).isEqualTo(Map.of(1, 500));
    }
  }

  @Test
  void aBackupIsWholeWithoutTheBucketEvenIfAMergeIntervenes(@TempDir Path restored) {
    for (int write = 0; write < 4; write++) {
      Events.write(store, write, 100);
    }
    upload();
    AtomicBoolean merged = new AtomicBoolean();
    MemoryBucket.Client reader = bucket.client();
    reader.before =
        _ -> {
          synchronized (merged) {
            if (!merged.getAndSet(true)) {
              settle();
            }
          }
        };
    Backups backups = new Backups(() -> {}, _ -> {}, reader::options);

    backups.backUp(folder, other);
    assertThat(Folders.files(other, ".seg")).hasSize(1);
    assertThat(backups.verify(other).damage()).isEmpty();
    backups.restore(other, restored);
    assertThat(Events.assertFails(ErrorCode.STORAGE_FAILED, () -> bucket.client().open(restored)))
        .hasMessageContaining("belongs to another data folder");
    try (FolderStore plain = Folders.open(restored)) {
      assertThat(Events.census(plain)).isEqualTo(Events.census(store)).hasSize(4);
    }
  }

  @Test
  void verifyFindsDamageToAnyObject() {
    Events.write(store, 1, 500);
    upload();
    Backups backups = new Backups(() -> {}, _ -> {}, client::options);
    assertThat(backups.verify(folder).damage()).isEmpty();

    for (String key : client.list("data/").keySet()) {
      bucket.objects.get(key)[9] ^= 1;
      assertThat(backups.verify(folder).damage()).singleElement().asString().contains(key);
      bucket.objects.get(key)[9] ^= 1;
    }
    Events.assertFails(
        ErrorCode.INVALID_REQUEST, () -> new Backups(() -> {}, _ -> {}).verify(folder));
  }

  @Test
  void indexingReachesTheBucketWhetherTheDataIsEvictedBeforeOrAfter() {
    store.createDataset(SCHEMA.withIndexes(IndexSettings.DEFAULT.withColumns(List.of())));
    Events.write(store, 1, 600);
    upload();
    Events.write(store, 2, 600);
    var build = new DatasetChange.BuildIndexes(SCHEMA.id());
    try (Snapshot before = store.snapshot()) {
      store.change(new DatasetChange.SetIndexes(SCHEMA.id(), IndexSettings.DEFAULT));
      assertThat(store.change(build).indexes().work().segments()).isEqualTo(2);
      upload();
      assertThat(Folders.files(folder, ".seg")).isEmpty();
      assertThat(Events.census(before.blocks(SCHEMA))).isEqualTo(Map.of(1, 600, 2, 600));
    }
    upload();
    assertThat(bucket.orphans(folder)).isZero();

    try (FolderStore rebuilt = bucket.rebuild(other);
        Snapshot snapshot = rebuilt.snapshot()) {
      assertThat(rebuilt.change(new DatasetChange.DryRun(build)).indexes().currentSegments())
          .isEqualTo(2);
      assertThat(snapshot.blocks(SCHEMA)).allMatch(block -> block.index(Events.NOTE) != null);
    }
  }

  @Test
  void aStubAndASideFileComeBack() throws IOException {
    Events.write(store, 1, 600);
    store.close();
    Files.delete(Folders.files(folder, ".stub").getFirst());
    Files.delete(Folders.files(folder, ".side").getFirst());
    store = open();

    try (Snapshot snapshot = store.snapshot()) {
      assertThat(snapshot.blocks(SCHEMA).getFirst().index(Events.NOTE)).isNotNull();
    }
    assertThat(Events.census(store)).isEqualTo(Map.of(1, 600));
  }

  private void upload() {
    ((FolderStore) store).upload();
  }

  private StoreStatus status() {
    return ((FolderStore) store).status();
  }
}
