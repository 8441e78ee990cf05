package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Vector;
import io.hdstore.domain.statistics.Sketch;
import java.util.Arrays;

/**
 * Values on their way to their groups' sketches. All the sketches together outgrow the cache, so
 * each takes many values at once.
 */
final class PendingValues {
  private static final int CAPACITY = 64 * Page.ROWS;

  /** With fewer values than this for the average group, they are added one at a time. */
  private static final int MANY = 32;

  private int[] groups = {};
  private long[] values = {};
  private long[] sorted = {};
  private int size;

  /** Takes a page's values, but for nulls. Returns whether there is room for another page. */
  boolean add(Vector page, int[] groupOfRow, int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, Math.min(CAPACITY, 4 * (size + count)));
      groups = Arrays.copyOf(groups, values.length);
    }
    long[] nulls = page.nulls();
    int end = size;
    for (int i = 0; i < count; i++) {
      values[end] = page.values[i];
      groups[end] = groupOfRow[i];
      end += 1 - (int) nulls[i];
    }
    size = end;
    return size + Page.ROWS <= CAPACITY;
  }

  /** Empties it into the groups' sketches, and returns by how many bytes those have grown. */
  long drainTo(Sketch[] sketches, int groupCount) {
    long growth = 0;
    if (size < (long) MANY * groupCount) {
      for (int i = 0; i < size; i++) {
        Sketch sketch = sketches[groups[i]];
        growth -= sketch.heapBytes();
        sketch.add(values[i]);
        growth += sketch.heapBytes();
      }
    } else {
      int[] ends = groupCount == 1 ? new int[] {size} : sortByGroup(groupCount);
      long[] grouped = groupCount == 1 ? values : sorted;
      for (int group = 0; group < groupCount; group++) {
        growth -= sketches[group].heapBytes();
        sketches[group].addAll(grouped, group == 0 ? 0 : ends[group - 1], ends[group]);
        growth += sketches[group].heapBytes();
      }
    }
    size = 0;
    return growth;
  }

  /** Returns where each group's values end. */
  private int[] sortByGroup(int groupCount) {
    sorted = sorted.length < size ? new long[values.length] : sorted;
    int[] next = new int[groupCount + 1];
    for (int i = 0; i < size; i++) {
      next[groups[i] + 1]++;
    }
    for (int group = 1; group < groupCount; group++) {
      next[group] += next[group - 1];
    }
    for (int i = 0; i < size; i++) {
      sorted[next[groups[i]]++] = values[i];
    }
    return next;
  }
}
