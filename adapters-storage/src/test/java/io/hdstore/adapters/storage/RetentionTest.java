package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.contract.Events;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionTest {
  private static final int WRITES = 10;
  private static final int ROWS = 1000;

  @TempDir Path folder;

  private final World world = new World();
  private FolderStore store;

  /**
   * A write for each of the last ten days, a minute apart within it. The oldest has one outlier.
   */
  @BeforeEach
  void fill() {
    store = world.open(folder);
    for (int write = 0; write < WRITES; write++) {
      long start = dayStart(write);
      boolean first = write == 0;
      Rows rows =
          Events.rows(
              write, 0, ROWS, row -> first && row == 5 ? World.YEAR_2106 : start + 60L * row);
      Events.write(store, SCHEMA, "file:" + write, rows);
    }
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void nothingExpiresByDefault() {
    world.pass(9000 * World.DAY);
    store.settle();
    assertThat(store.change(new DatasetChange.Expire("events")).keptRecords())
        .isEqualTo(WRITES * ROWS);
  }

  @Test
  void ageIsMeasuredFromTheClockAndNotFromTheNewestRecord() {
    assertThat(retain(11 * World.DAY, 0).deletedRecords()).isZero();
    assertThat(retain(3 * World.DAY, 0).keptRecords()).isEqualTo(3 * ROWS + 1);
    assertThat(Events.times(store)).startsWith(dayStart(7)).endsWith(World.YEAR_2106);
  }

  @Test
  void theBackgroundAppliesARetentionThatSurvivedARestart() {
    retain(20 * World.DAY, 0);
    store.close();
    store = world.open(folder, Duration.ofMillis(1));
    world.pass(30 * World.DAY);
    await().until(() -> Events.times(store).equals(List.of(World.YEAR_2106)));
  }

  @Test
  void sizeDropsTheOldestRecordsAndNotTheFileOfAnOutlier() {
    List<Long> all = Events.times(store);
    long limit = bytesOnDisk() / 2;
    var dry = new DatasetChange.DryRun(new DatasetChange.Retain("events", new Retention(0, limit)));
    assertThat(store.change(dry).keptBytes()).isBetween(limit * 9 / 10, limit);
    assertThat(Events.times(store)).isEqualTo(all);

    ChangeReport report = retain(0, limit);

    assertThat(bytesOnDisk()).isEqualTo(report.keptBytes()).isBetween(limit * 7 / 10, limit);
    assertThat(Events.times(store))
        .isEqualTo(all.subList((int) report.deletedRecords(), all.size()));
  }

  @Test
  void aDatasetThatKeepsGrowingStaysWithinItsSize() {
    long limit = bytesOnDisk();
    retain(0, limit);
    for (int write = WRITES; write < 3 * WRITES; write++) {
      long start = dayStart(write);
      Events.write(store, SCHEMA, null, Events.rows(write, 0, ROWS, row -> start + row));
      store.settle();
      assertThat(bytesOnDisk()).isBetween(limit / 2, limit);
      assertThat(Events.times(store)).contains(start, start + ROWS - 1);
    }
  }

  @Test
  void broadcastWritesThatComeLaterHaveTheDatasetsRetention() {
    retain(20 * World.DAY, 0);
    Events.write(store, SCHEMA.broadcasts(), null, Events.rows(1, 10));
    store.settle();
    assertThat(Events.census(store, SCHEMA.broadcasts())).isEmpty();
  }

  @Test
  void aDatetimeCountsMicroseconds() {
    Field time = new Field(0, "time", ValueType.DATETIME, false);
    Schema schema = Schema.byTime("micros", List.of(time), time);
    long hourAgo = (world.now - World.HOUR) * 1_000_000;
    Events.write(store, schema, null, Rows.of(Column.Longs.of(hourAgo - 1, hourAgo, hourAgo + 1)));
    var change = new DatasetChange.Retain("micros", new Retention(World.HOUR, 0));
    assertThat(store.change(change).keptRecords()).isEqualTo(2);
  }

  @Test
  void aDatasetWithoutTimesHasNoOldestRecords() {
    store.createDataset(new Schema("keys", "keys", SCHEMA.fields(), null, Events.WRITE, 60));
    var change = new DatasetChange.Retain("keys", new Retention(0, 1000));
    Events.assertFails(ErrorCode.INVALID_REQUEST, () -> store.change(change));
  }

  @Test
  void aDamagedSegmentCanBeDeletedWholeAndShowsAsAProblemUntilThen() throws IOException {
    retain(20 * World.DAY, 0);
    store.close();
    for (Path file : Folders.files(folder, ".seg")) {
      Files.write(file, new byte[100]);
    }
    world.pass(15 * World.DAY);
    store = world.open(folder, Duration.ofMillis(1));
    await().until(() -> store.status().problems().contains(StoreStatus.Problem.RETENTION_FAILED));
    store.change(new DatasetChange.DeleteRange("events", "time", Range.ALL));
    assertThat(Events.times(store)).isEmpty();
  }

  private ChangeReport retain(long age, long bytes) {
    return store.change(new DatasetChange.Retain("events", new Retention(age, bytes)));
  }

  private long dayStart(int write) {
    return world.now - (WRITES - write) * World.DAY;
  }

  private long bytesOnDisk() {
    return Folders.files(folder.resolve("segments"), "").stream()
        .mapToLong(file -> file.toFile().length())
        .sum();
  }
}
