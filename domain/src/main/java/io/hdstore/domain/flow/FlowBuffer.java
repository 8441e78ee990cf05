package io.hdstore.domain.flow;

import static io.hdstore.domain.flow.FlowField.BYTES;
import static io.hdstore.domain.flow.FlowField.PACKETS;
import static io.hdstore.domain.flow.FlowField.RAW_BYTES;
import static io.hdstore.domain.flow.FlowField.RAW_PACKETS;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Parts;
import io.hdstore.domain.column.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects flow records as columns, and makes the flow schema's rows of them. Its user sets {@code
 * start_ms}, the raw counters and whatever else it knows. The buffer works out {@code timestamp},
 * the scaled counters and the way back of two-way records.
 */
public final class FlowBuffer {
  private static final List<FlowField> FIELDS = List.of(FlowField.values());

  private final int capacity;
  private final @Nullable FlowColumn[] columns = new FlowColumn[FIELDS.size()];
  private final boolean[] used = new boolean[FIELDS.size()];
  private final long[] zeros;
  private final boolean[] allNull;
  private @Nullable FlowBuffer back;
  private int size;

  public FlowBuffer(int capacity) {
    this.capacity = capacity;
    zeros = new long[capacity];
    allNull = new boolean[capacity];
    Arrays.fill(allNull, true);
  }

  public int size() {
    return size;
  }

  public int room() {
    return capacity - size;
  }

  /** Adds records that are all null, and returns the first one's row. */
  public int add(int count) {
    size += count;
    return size - count;
  }

  public void removeLast() {
    size--;
    for (FlowColumn column : columns) {
      if (column != null) {
        column.setNull(size);
      }
    }
  }

  public FlowColumn column(FlowField field) {
    FlowColumn column = columns[field.position()];
    if (column == null) {
      column = new FlowColumn(field.field(), capacity);
      columns[field.position()] = column;
    }
    used[field.position()] = true;
    return column;
  }

  /** What a two-way record says of its way back: a raw counter or the TCP flags. */
  public FlowColumn reverse(FlowField field) {
    if (back == null) {
      back = new FlowBuffer(capacity);
    }
    return back.column(field);
  }

  /** Ends the collecting. The rows share this buffer's arrays until {@link #clear}. */
  public List<Rows> rows() {
    if (size == 0) {
      return List.of();
    }
    FlowColumn starts = column(FlowField.START_MS);
    FlowColumn rates = column(FlowField.SAMPLING_RATE);
    long[] seconds = column(FlowField.TIMESTAMP).claim(0, size);
    boolean sampled = false;
    for (int row = 0; row < size; row++) {
      seconds[row] = Math.floorDiv(starts.get(row), 1000);
      if (rates.get(row) == 0) {
        rates.set(row, 1);
      }
      sampled |= rates.get(row) > 1;
    }
    if (sampled) {
      scale(column(RAW_BYTES), rates, column(BYTES));
      scale(column(RAW_PACKETS), rates, column(PACKETS));
    }
    List<Column> built = new ArrayList<>(FIELDS.stream().map(this::build).toList());
    if (!sampled) {
      built.set(BYTES.position(), built.get(RAW_BYTES.position()));
      built.set(PACKETS.position(), built.get(RAW_PACKETS.position()));
    }
    Rows forward = new Rows(size, built);
    Rows reversed = back == null ? null : back.wayBack(forward, rates);
    return reversed == null ? List.of(forward) : List.of(forward, reversed);
  }

  /** Like {@link #rows}, with each way back right after its record, however records are grouped. */
  public List<Rows> rowsInOrder() {
    List<Rows> ways = rows();
    if (back == null || ways.size() < 2) {
      return ways;
    }
    int[] order = new int[size + ways.getLast().size()];
    int[] answered = back.answered();
    for (int row = 0, next = 0; row < size; row++) {
      order[row + next] = row;
      if (next < answered.length && answered[next] == row) {
        order[row + next + 1] = size + next++;
      }
    }
    Parts parts = new Parts(ways);
    IntFunction<Column> mixed =
        parts.reordered(parts.all(), order, position -> FIELDS.get(position).field().kind());
    return List.of(
        new Rows(order.length, IntStream.range(0, FIELDS.size()).mapToObj(mixed).toList()));
  }

  public void clear() {
    for (int position = 0; position < columns.length; position++) {
      FlowColumn column = columns[position];
      if (column != null && used[position]) {
        column.clear();
      }
    }
    Arrays.fill(used, false);
    size = 0;
    if (back != null) {
      back.clear();
    }
  }

  private Column build(FlowField field) {
    return used[field.position()] ? column(field).build(size) : absent(field);
  }

  private Column absent(FlowField field) {
    return new Column.Longs(size, zeros, field.field().nullable() ? allNull : null);
  }

  /** A product beyond 64 bits becomes the greatest number that they hold. */
  private void scale(FlowColumn raw, FlowColumn rates, FlowColumn scaled) {
    long[] products = scaled.claim(0, size);
    for (int row = 0; row < size; row++) {
      long count = raw.get(row);
      long rate = rates.get(row);
      products[row] = Math.unsignedMultiplyHigh(count, rate) == 0 ? count * rate : -1;
    }
  }

  private int[] answered() {
    FlowColumn bytes = column(RAW_BYTES);
    FlowColumn packets = column(RAW_PACKETS);
    return IntStream.range(0, size)
        .filter(row -> (bytes.get(row) | packets.get(row)) != 0)
        .toArray();
  }

  /** The second rows of those records for which this buffer holds reverse counters. */
  private @Nullable Rows wayBack(Rows forward, FlowColumn rates) {
    size = forward.size();
    FlowColumn bytes = column(RAW_BYTES);
    FlowColumn packets = column(RAW_PACKETS);
    int[] answered = answered();
    if (answered.length == 0) {
      return null;
    }
    scale(bytes, rates, column(BYTES));
    scale(packets, rates, column(PACKETS));
    column(FlowField.REVERSED).fill(0, size, 1);
    List<Column> built = new ArrayList<>();
    for (FlowField field : FIELDS) {
      FlowField source = field.onTheWayBack();
      built.add(source == null ? build(field) : forward.column(source.position()));
    }
    return new Rows(size, built).take(answered, answered.length);
  }
}
