package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.store.Store;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.contract.Events;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullDiskTest {
  private static final int ROWS = 1000;
  private static final boolean IN_CI = "true".equals(System.getenv("CI"));

  @TempDir Path folder;

  @Test
  void writesStopShortOfTheMarginAndResumeByThemselves() {
    World world = new World();
    try (FolderStore store = world.open(folder)) {
      Events.write(store, 1, 300);
      world.free = 1000;
      for (int size : List.of(3, 5000)) {
        assertThat(Events.assertFails(ErrorCode.DISK_FULL, () -> Events.write(store, 2, size)))
            .hasMessageContainingAll(folder.toString(), "the disk is full");
      }
      assertThat(store.status().problems()).containsExactly(StoreStatus.Problem.DISK_FULL);
      assertThat(Events.write(store, 1, 300).duplicate()).as("a retry needs no room").isTrue();
      store.change(
          new DatasetChange.DeleteRange("events", "time", Range.above(Value.of(700), true)));
      assertThat(Events.census(store)).isEqualTo(Map.of(1, 10));
      world.free = Long.MAX_VALUE;
      Events.write(store, 2, 3);
      assertThat(store.status().problems()).isEmpty();
    }
  }

  @Test
  void aRetentionCutsSegmentsOnAFullDiskThoughNoneExpiresWhole() {
    try (Machine machine = new Machine(folder, Machine.Remains.none(false), 1 << 20)) {
      FolderStore store = machine.store();
      store.createDataset(SCHEMA);
      store.change(new DatasetChange.Retain("events", new Retention(Machine.NOW, 0)));
      Random random = new Random(1);
      for (int write = 0; write < 2; write++) {
        Rows rows = Events.rows(write, 0, 900, row -> row);
        Column notes =
            Columns.of(
                Kind.BYTES,
                Stream.generate(
                        () -> (Value) Value.of(new BigInteger(400 * 8, random).toString(36)))
                    .limit(900)
                    .toList());
        Events.write(
            store,
            SCHEMA,
            "" + write,
            Rows.of(rows.column(0), rows.column(1), rows.column(2), notes));
      }
      store.settle();
      assertThat(Folders.files(folder, ".seg")).allMatch(file -> file.toFile().length() > 300_000);

      for (int expired = 10; expired <= 30; expired += 10) {
        machine.disk.fill();
        var shorter = new DatasetChange.Retain("events", new Retention(Machine.NOW - expired, 0));
        assertThat(store.change(shorter).deletedRecords()).isEqualTo(2 * 10);
      }
      assertThat(Events.times(store)).hasSize(2 * 870).startsWith(30L);
    }
  }

  /** It needs the right to mount, and fills only a small file system of its own. */
  @Test
  void retentionAndDropsWorkOnADiskThatAnotherProgramFilled() throws Exception {
    boolean mounted = succeeds("mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder.toString());
    assumeTrue(mounted || IN_CI, "this user may not mount");
    assertThat(mounted).as("mounting a tmpfs").isTrue();
    try {
      Path data = folder.resolve("data");
      long records;
      try (FolderStore store = Folders.openWithLongLog(data)) {
        Events.write(store, Events.named("other"), "id", Events.rows(1, ROWS));
        int writes = fillWithRecords(store);
        records = (long) writes * ROWS;
        assertThat(folder.toFile().getUsableSpace()).as("the margin").isGreaterThan(100_000);
        fillToTheLastByte();
        Events.assertFails(ErrorCode.DISK_FULL, () -> Events.write(store, writes, 3));
        assertThat(Events.census(store)).hasSize(writes);
      }
      try (FolderStore store = Folders.openWithLongLog(data)) {
        fillToTheLastByte();
        var half = new DatasetChange.Retain("events", new Retention(0, store.status().bytes() / 2));
        assertThat(store.change(half).keptRecords()).isBetween(records / 3, records / 2);
        assertThat(Events.write(store, 999, 3).duplicate()).isFalse();
        fillToTheLastByte();
        store.change(new DatasetChange.Drop("events"));
        assertThat(Events.census(store, Events.named("other"))).isEqualTo(Map.of(1, ROWS));
      }
      assertThat(new Backups(() -> {}, _ -> {}).verify(data).damage()).isEmpty();
    } finally {
      assertThat(succeeds("umount", folder.toString())).isTrue();
    }
  }

  private static int fillWithRecords(Store store) {
    for (int write = 0; ; write++) {
      long start = (long) write * ROWS;
      try {
        Events.write(
            store, SCHEMA, "write-" + write, Events.rows(write, 0, ROWS, row -> start + row));
      } catch (HdException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.DISK_FULL);
        return write;
      }
    }
  }

  private void fillToTheLastByte() throws IOException {
    assertThat(folder.toFile().getTotalSpace()).isEqualTo(2 << 20);
    int free = (int) folder.toFile().getUsableSpace();
    Files.write(Files.createTempFile(folder, "filler", ""), new byte[free]);
    assertThat(folder.toFile().getUsableSpace()).isZero();
  }

  private static boolean succeeds(String... command) throws InterruptedException {
    boolean needsSudo = IN_CI && !System.getProperty("user.name").equals("root");
    Stream<String> prefix = needsSudo ? Stream.of("sudo", "-n") : Stream.empty();
    try {
      return new ProcessBuilder(Stream.concat(prefix, Stream.of(command)).toList())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start()
              .waitFor()
          == 0;
    } catch (IOException missing) {
      return false;
    }
  }
}
