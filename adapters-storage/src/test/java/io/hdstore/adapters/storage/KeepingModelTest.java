package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.write.Write;
import io.hdstore.contract.Events;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random writes, retries, deletes, retention, merges, backups and restarts against a plain map. */
class KeepingModelTest {
  @TempDir Path root;

  private final World world = new World();
  private final Backups backups = new Backups(() -> {}, Assertions::fail);

  /** The time of each row of each write, and of each record that should be there. */
  private final List<long[]> writes = new ArrayList<>();

  private final Map<Id, Long> model = new HashMap<>();
  private Retention retention = Retention.OFF;
  private Random random;
  private Path folder;
  private FolderStore store;

  private record Id(long write, long row) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void theStoreHoldsWhatTheModelDoes(int seed) {
    random = new Random(seed);
    folder = root.resolve("data");
    store = world.open(folder);
    store.createDataset(SCHEMA);
    try {
      for (int step = 0; step < 150; step++) {
        int choice = random.nextInt(100);
        act(choice, step);
        assertThat(stored().equals(model)).as("step %d, choice %d", step, choice).isTrue();
      }
      assertDerivedChunksFitTheData();
      assertThat(backups.verify(folder).damage()).isEmpty();
    } finally {
      store.close();
    }
  }

  private void act(int choice, int step) {
    world.pass(random.nextInt(900));
    if (choice < 50 || writes.isEmpty()) {
      writes.add(times());
      send(writes.size() - 1);
    } else if (choice < 62) {
      // The ledger may forget an older ID.
      send(writes.size() - 1 - random.nextInt(Math.min(writes.size(), World.IDS_KEPT / 2)));
    } else if (choice < 72) {
      long from = world.now - random.nextInt(20_000);
      long before = from + random.nextInt(1 << random.nextInt(14)) + 1;
      Range range = new Range(Value.of(from), true, Value.of(before), false);
      change(
          new DatasetChange.DeleteRange("events", "time", range),
          time -> time >= from && time < before);
    } else if (choice < 76) {
      retention = new Retention(random.nextBoolean() ? 0 : 5000 + random.nextInt(50_000), 0);
      change(new DatasetChange.Retain("events", retention), expiredAt(world.now));
    } else if (choice < 88) {
      store.settle();
      model.values().removeIf(expiredAt(Expiry.lastStep(retention, world.now))::test);
    } else if (choice < 89) {
      change(new DatasetChange.Drop("events"), _ -> true);
      store.createDataset(SCHEMA);
      retention = Retention.OFF;
    } else if (choice < 94) {
      backups.backUp(folder, root.resolve("backup"));
      store.close();
      folder = root.resolve("restored-" + step);
      backups.restore(root.resolve("backup"), folder);
      store = world.open(folder);
    } else {
      store.close();
      store = world.open(folder);
    }
  }

  private long[] times() {
    int count = random.nextInt(3) == 0 ? random.nextInt(1500) : random.nextInt(40);
    int spread = 1 << random.nextInt(14);
    long[] times = random.longs(count, world.now - spread, world.now).toArray();
    if (count > 0 && random.nextInt(10) == 0) {
      times[0] = random.nextBoolean() ? World.YEAR_2106 : 0;
    }
    return times;
  }

  private void send(int write) {
    long[] times = writes.get(write);
    int before = model.size();
    Write.Receipt receipt =
        Events.write(
            store,
            SCHEMA,
            "write " + write,
            Events.rows(write, 0, times.length, row -> times[row]));
    for (int row = 0; row < times.length; row++) {
      model.put(new Id(write, row), times[row]);
    }
    assertThat(receipt.duplicate() ? 0 : receipt.records()).isEqualTo(model.size() - before);
  }

  private void change(DatasetChange change, LongPredicate deleted) {
    int before = model.size();
    model.values().removeIf(deleted::test);
    for (DatasetChange each : List.of(new DatasetChange.DryRun(change), change)) {
      ChangeReport report = store.change(each);
      assertThat(report.deletedRecords()).as("%s", each).isEqualTo(before - model.size());
      assertThat(report.keptRecords()).as("%s", each).isEqualTo(model.size());
    }
  }

  private LongPredicate expiredAt(long now) {
    return time -> retention.maxAgeSeconds() > 0 && time < now - retention.maxAgeSeconds();
  }

  private Map<Id, Long> stored() {
    Map<Id, Long> found = new HashMap<>();
    try (Snapshot snapshot = store.snapshot()) {
      for (Block block : snapshot.blocks(SCHEMA)) {
        Rows rows = BlockDecoder.rows(SCHEMA, block);
        for (int row = 0; row < rows.size(); row++) {
          Id id = new Id(number(rows, 1, row), number(rows, 2, row));
          if (found.put(id, number(rows, 0, row)) != null) {
            throw new AssertionError(id + " is doubled");
          }
        }
      }
    }
    return found;
  }

  private void assertDerivedChunksFitTheData() {
    try (Snapshot snapshot = store.snapshot()) {
      for (Block block : snapshot.blocks(SCHEMA)) {
        BlockEncoder.derive(SCHEMA, block)
            .forEach(
                (key, bytes) ->
                    assertThat(block.chunk(key).toArray(ValueLayout.JAVA_BYTE)).isEqualTo(bytes));
      }
    }
  }

  private static long number(Rows rows, int column, int row) {
    return ((Column.Longs) rows.column(column)).values()[row];
  }
}
