package io.hdstore.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.Write;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A dataset in which each record says which write it came from, so that any loss shows. */
public final class Events {
  public static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);
  public static final Field WRITE = new Field(1, "write", ValueType.UINT32, false);
  public static final Field ROW = new Field(2, "row", ValueType.UINT32, false);
  public static final Field NOTE = new Field(3, "note", ValueType.STRING, true);
  public static final Schema SCHEMA = named("events");

  private Events() {}

  public static Schema named(String id) {
    return Schema.byTime(id, List.of(TIME, WRITE, ROW, NOTE), TIME);
  }

  /** Records of one write, ten seconds apart. */
  public static Rows rows(int write, int count) {
    return rows(write, 0, count, row -> 600L * write + 10L * row);
  }

  public static Rows rows(int write, int from, int to, IntToLongFunction time) {
    return Rows.of(
        Column.Longs.of(IntStream.range(from, to).mapToLong(time).toArray()),
        Column.Longs.of(LongStream.range(from, to).map(_ -> write).toArray()),
        Column.Longs.of(LongStream.range(from, to).toArray()),
        Columns.of(Kind.BYTES, IntStream.range(from, to).mapToObj(Events::note).toList()));
  }

  public static Write.Receipt write(Store store, Schema dataset, String id, Rows rows) {
    try (Draft draft = store.draft(dataset, id)) {
      draft.append(rows);
      return draft.commit();
    }
  }

  /** Commits a write whose ID is made from its number. */
  public static Write.Receipt write(Store store, int write, int count) {
    return write(store, SCHEMA, "write-" + write, rows(write, count));
  }

  public static Map<Integer, Integer> census(Store store) {
    return census(store, SCHEMA);
  }

  public static Map<Integer, Integer> census(Store store, Schema dataset) {
    try (Snapshot snapshot = store.snapshot()) {
      return census(snapshot.blocks(dataset));
    }
  }

  public static Map<Integer, Integer> census(List<Block> blocks) {
    return count(blocks.stream().map(block -> BlockDecoder.rows(SCHEMA, block)).toList());
  }

  /** The time of every record, in order. */
  public static List<Long> times(Store store) {
    try (Snapshot snapshot = store.snapshot()) {
      return snapshot.blocks(SCHEMA).stream()
          .map(block -> (Column.Longs) BlockDecoder.rows(SCHEMA, block).column(0))
          .flatMap(times -> Arrays.stream(times.values(), 0, times.size()).boxed())
          .sorted()
          .toList();
    }
  }

  /** The records of each write. It fails on one that is doubled, changed or left out. */
  public static Map<Integer, Integer> count(List<Rows> all) {
    Map<Integer, BitSet> seen = new TreeMap<>();
    for (Rows rows : all) {
      for (int i = 0; i < rows.size(); i++) {
        int write = number(rows.column(1), i);
        int row = number(rows.column(2), i);
        BitSet ofWrite = seen.computeIfAbsent(write, _ -> new BitSet());
        if (ofWrite.get(row)
            || !Objects.equals(note(row), Columns.value(rows.column(3), Kind.BYTES, i))) {
          throw new AssertionError("Row " + row + " of write " + write + " is doubled or changed");
        }
        ofWrite.set(row);
      }
    }
    Map<Integer, Integer> counts = new TreeMap<>();
    seen.forEach(
        (write, rows) -> {
          assertThat(rows.cardinality()).as("rows of write %d", write).isEqualTo(rows.length());
          counts.put(write, rows.length());
        });
    return counts;
  }

  public static HdException assertFails(ErrorCode code, Runnable action) {
    HdException failure = assertThrows(HdException.class, action::run);
    assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
    return failure;
  }

  /** Runs the task on several threads at once, and returns what each gave. */
  public static <T> List<T> together(int threads, IntFunction<T> task) {
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      List<CompletableFuture<T>> results =
          IntStream.range(0, threads)
              .mapToObj(thread -> CompletableFuture.supplyAsync(() -> task.apply(thread), pool))
              .toList();
      return results.stream().map(CompletableFuture::join).toList();
    }
  }

  private static Value note(int row) {
    return row % 7 == 3 ? null : Value.of("né " + row % 5);
  }

  private static int number(Column column, int row) {
    return (int) ((Value.Whole) Columns.value(column, Kind.WHOLE, row)).low();
  }
}
