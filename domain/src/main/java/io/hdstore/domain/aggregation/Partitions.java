package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import java.util.ArrayList;
import java.util.List;

/**
 * One thread's partial results, split by the top bits of their key's hash, so that each partition
 * can later be grouped in a table that fits the cache.
 */
final class Partitions {
  static final int COUNT = 256;

  /** No power of two, because chunks that fill in step would then compete for cache sets. */
  private static final int MAX_CHUNK_ROWS = 1990;

  private final Shape shape;
  private final int chunkRows;
  private final List<List<Groups>> full = new ArrayList<>();

  /** By column, then by partition: the chunks that are being filled. */
  private final long[][][] open;

  private final int[] filled = new int[COUNT];
  private final long[] hashes = new long[Page.ROWS];
  private final int[] places = new int[Page.ROWS];
  private long rows;

  Partitions(Shape shape, long budget) {
    this.shape = shape;
    this.chunkRows = Math.clamp(budget / (64L * COUNT * shape.width()), 16, MAX_CHUNK_ROWS);
    this.open = new long[shape.width()][COUNT][0];
    for (int partition = 0; partition < COUNT; partition++) {
      full.add(new ArrayList<>());
    }
  }

  long bytes() {
    return 8 * rows * shape.width();
  }

  /** Adds the rows that belong to the partitions from {@code first} up to {@code end}. */
  void add(long[][] columns, int from, int count, int first, int end) {
    for (int start = from; start < from + count; start += Page.ROWS) {
      int size = Math.min(Page.ROWS, from + count - start);
      shape.hash(columns, start, size, hashes);
      for (int done = 0; done < size; ) {
        done = addUntilChunkFills(columns, start, done, size, first, end);
      }
    }
  }

  private int addUntilChunkFills(
      long[][] columns, int start, int from, int to, int first, int end) {
    long[][] keyChunks = open[0];
    int count = 0;
    int row = from;
    for (; row < to; row++) {
      int partition = (int) (hashes[row] >>> 56);
      if (partition < first || partition >= end) {
        continue;
      }
      if (filled[partition] == keyChunks[partition].length) {
        break;
      }
      places[count++] = row << 20 | filled[partition]++ << 8 | partition;
    }
    for (int column = 0; column < columns.length; column++) {
      scatter(columns[column], start, open[column], count);
    }
    rows += count;
    if (row < to) {
      startChunk((int) (hashes[row] >>> 56));
    }
    return row;
  }

  private void scatter(long[] values, int start, long[][] chunks, int count) {
    for (int i = 0; i < count; i++) {
      int place = places[i];
      chunks[place & 0xff][place >>> 8 & 0xfff] = values[start + (place >>> 20)];
    }
  }

  private void startChunk(int partition) {
    // Chunks start small, because most partitions of most queries stay small.
    int size = Math.min(chunkRows, Math.max(134, 2 * filled[partition]));
    closeChunk(partition, size);
  }

  private void closeChunk(int partition, int nextSize) {
    long[][] chunk = new long[open.length][];
    for (int column = 0; column < open.length; column++) {
      chunk[column] = open[column][partition];
      open[column][partition] = new long[nextSize];
    }
    full.get(partition).add(new Groups(chunk, filled[partition]));
    filled[partition] = 0;
  }

  /** Moves a partition's rows into a table. Threads may do so for different partitions at once. */
  void drainTo(HashTable table, int partition) {
    closeChunk(partition, 0);
    for (Groups chunk : full.get(partition)) {
      table.add(chunk);
    }
    full.get(partition).clear();
  }

  /** Groups the rows of each partition up to {@code end}, and drops the later ones. */
  void compact(HashTable table, int first, int end) {
    dropFrom(end);
    rows = 0;
    for (int partition = first; partition < end; partition++) {
      drainTo(table, partition);
      rows += table.size();
      full.get(partition).add(table.drain());
    }
  }

  void dropFrom(int end) {
    for (int partition = end; partition < COUNT; partition++) {
      closeChunk(partition, 0);
      rows -= full.get(partition).stream().mapToLong(Groups::size).sum();
      full.get(partition).clear();
    }
  }
}
