package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.contract.Events;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What months of small writes, and a search through them, cost. */
class LongRunTest {
  private static final Field HOST = new Field(1, "host", ValueType.IPV6, true);
  private static final Schema HOSTS =
      Schema.byTime("hosts", List.of(Events.TIME, HOST), Events.TIME);

  @TempDir Path folder;

  private final World world = new World();

  @Test
  void filesAndTheLedgerStayBoundedUnderEndlessSmallWrites() {
    int writes = 1200;
    try (FolderStore store = world.open(folder)) {

      Events.write(store, SCHEMA, "key:first", Events.rows(writes + 1, 1));
      for (int write = 0; write < writes; write++) {
        world.pass(600);
        Events.write(store, write, 50);
        if (write % 8 == 0) {
          store.settle();
          assertThat(store.status().segments()).isLessThan(45);
        }
      }
    }
    assertThat(Folders.files(folder, ".ledger"))
        .singleElement()
        .satisfies(file -> assertThat(Files.size(file)).isLessThan(4 * World.IDS_KEPT * 64));
    try (FolderStore store = world.open(folder)) {
      assertThat(Events.census(store)).hasSize(writes + 1);
      assertThat(store.committedRecords(SCHEMA, "write-0")).isEmpty();
      for (String id : List.of("key:first", "write-" + (writes - World.IDS_KEPT))) {
        assertThat(store.committedRecords(SCHEMA, id)).as(id).isPresent();
      }
    }
  }

  @Test
  void aBurstOfWritesPushesNoRecentIdOut() {
    try (FolderStore store = world.open(folder)) {
      for (int write = 0; write < 5 * World.IDS_KEPT; write++) {
        world.pass(1);
        Events.write(store, write, 1);
      }
      store.settle();
      assertThat(store.committedRecords(SCHEMA, "write-0")).hasValue(1);
    }
  }

  @Test
  void olderSegmentsAreJoinedAndASearchPassesOverTheirGroups() throws IOException {
    int rows = 48 * Folders.RUN;
    try (FolderStore store = world.open(folder)) {
      for (int from = 0; from < rows; from += Folders.RUN) {
        long[] numbers = LongStream.range(from, from + Folders.RUN).toArray();
        List<Value> hosts = Arrays.stream(numbers).mapToObj(LongRunTest::host).toList();
        Events.write(
            store, HOSTS, null, Rows.of(Column.Longs.of(numbers), Columns.of(Kind.ADDRESS, hosts)));
      }
      store.settle();
      assertThat(store.status().segments()).as("new segments wait").isEqualTo(48);
      world.pass(World.DAY);
      store.settle();
      assertThat(store.status().segments()).isBetween(3L, 8L);
      assertSearchesAreRightAndNarrow(store, rows);
    }
    for (Path side : Folders.files(folder, ".side")) {
      Files.delete(side);
    }
    try (FolderStore store = world.open(folder)) {
      assertSearchesAreRightAndNarrow(store, rows);
    }
  }

  private static void assertSearchesAreRightAndNarrow(Store store, int rows) {
    try (Snapshot snapshot = store.snapshot()) {
      long removed = 0;
      long blocks = 0;
      for (long row = 1; row < rows; row += 1010) {
        var filter = new Expression.Within(Expression.of(HOST), ValueSet.of(Range.of(host(row))));
        var scan = Scan.of(HOSTS, filter, new Scan.Projection(List.of(Events.TIME)));
        ScanPlan plan = new ScanPlan(scan, snapshot.groups(HOSTS));
        var context = new QueryContext(new QueryLifecycle(), 1 << 24, true);
        try (RowStream found =
            new Scanner(Runnable::run, 1, System::nanoTime).prepare(plan, context).open()) {
          assertThat(((Column.Longs) found.next().column(0)).values()[0]).isEqualTo(row);
          assertThat(found.next()).isNull();
        }
        removed += plan.pruned().skippedByBloom();
        blocks += plan.pruned().blocks();
      }
      assertThat(removed).as("blocks that the groups' filters removed").isGreaterThan(blocks / 2);
    }
  }

  /** Each is distinct, of either family, and scattered so that bounds tell nothing. */
  private static Value host(long row) {
    long scattered = row * 0x9e3779b1L & 0xffff_ffffL;
    if (row % 10 == 0) {
      return null;
    }
    return row % 3 == 0 ? new Value.Address(1, scattered) : Value.Address.ipv4(scattered);
  }
}
