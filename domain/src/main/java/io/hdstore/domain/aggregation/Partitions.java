package io.hdstore.domain.aggregation;

import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.encoding.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's partial results, split by the top bits of their key's hash, so that each partition
 * can later be grouped in a table that fits the cache. Rows are collected until they fill the
 * cache, and then written out as one run that is sorted by partition.
 */
final class Partitions {
  static final int COUNT = 256;

  /** Partition {@code p} is the rows from {@code starts[p]} to {@code starts[p + 1]}. */
  private record Run(long[][] columns, int[] starts) {}

  private final Shape shape;
  private final int first;
  private final List<Run> runs = new ArrayList<>();
  private final @Nullable Groups[] compacted = new Groups[COUNT];
  private final long[][] waiting;
  private final int[] places;
  private final long[] hashes = new long[Page.ROWS];
  private final int[] counts = new int[COUNT];
  private int waitingRows;
  private int end = COUNT;
  private long rows;

  /** Keeps the partitions from {@code first} on. */
  Partitions(Shape shape, int first, int runRows) {
    this.shape = shape;
    this.first = first;
    this.waiting = new long[shape.width()][runRows];
    this.places = new int[runRows];
  }

  int end() {
    return end;
  }

  long bytes() {
    return 8 * rows * shape.width();
  }

  void add(long[][] columns, int from, int count) {
    for (int start = from; start < from + count; start += Page.ROWS) {
      int size = Math.min(Page.ROWS, from + count - start);
      if (waitingRows + size > places.length) {
        endRun();
      }
      shape.hash(columns, start, size, hashes);
      for (int i = 0; i < size; i++) {
        int partition = (int) (hashes[i] >>> 56);
        places[waitingRows + i] = partition;
        counts[partition]++;
      }
      for (int column = 0; column < columns.length; column++) {
        System.arraycopy(columns[column], start, waiting[column], waitingRows, size);
      }
      waitingRows += size;
    }
  }

  /** Makes the rows that are waiting part of their partitions. */
  void endRun() {
    int[] starts = new int[COUNT + 1];
    int[] steps = new int[COUNT];
    for (int partition = 0; partition < COUNT; partition++) {
      steps[partition] = partition >= first && partition < end ? 1 : 0;
      starts[partition + 1] = starts[partition] + steps[partition] * counts[partition];
    }
    // The rows of partitions that are not kept all go to one spare place at the end.
    int size = starts[COUNT];
    Arrays.setAll(counts, partition -> steps[partition] == 1 ? starts[partition] : size);
    for (int row = 0; row < waitingRows; row++) {
      int partition = places[row];
      places[row] = counts[partition];
      counts[partition] += steps[partition];
    }
    long[][] sorted = new long[waiting.length][];
    Arrays.setAll(sorted, column -> scatter(waiting[column], size + 1));
    runs.add(new Run(sorted, starts));
    rows += size;
    waitingRows = 0;
    Arrays.fill(counts, 0);
  }

  private long[] scatter(long[] values, int size) {
    long[] sorted = new long[size];
    for (int row = 0; row < waitingRows; row++) {
      sorted[places[row]] = values[row];
    }
    return sorted;
  }

  /** Adds a partition's rows to a table, and returns how many they are. It changes nothing here. */
  long addTo(HashTable table, int partition) {
    long added = 0;
    Groups groups = compacted[partition];
    if (groups != null) {
      table.add(groups);
      added += groups.size();
    }
    for (Run run : runs) {
      int count = run.starts()[partition + 1] - run.starts()[partition];
      table.add(run.columns(), run.starts()[partition], count);
      added += count;
    }
    return added;
  }

  /** Groups the rows of each partition, if the first shows that this would halve them. */
  void compactIfWorthwhile(HashTable table) {
    table.clear();
    if (addTo(table, first) < 2L * table.size()) {
      return;
    }
    rows = 0;
    for (int partition = first; partition < end; partition++) {
      table.clear();
      addTo(table, partition);
      compacted[partition] = table.groups().take(RadixSort.identity(table.size()));
      rows += table.size();
    }
    runs.clear();
  }

  /** Drops the partitions from {@code newEnd} on, and takes no more rows for them. */
  void dropFrom(int newEnd) {
    if (newEnd >= end) {
      return;
    }
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      int kept = run.starts()[newEnd];
      rows -= run.starts()[end] - kept;
      Arrays.setAll(run.columns(), column -> Arrays.copyOf(run.columns()[column], kept));
    }
    for (int partition = newEnd; partition < end; partition++) {
      Groups groups = compacted[partition];
      rows -= groups == null ? 0 : groups.size();
      compacted[partition] = null;
    }
    end = newEnd;
  }
}
