package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Writes of every size: dense minutes, small and late writes, and rows strewn over a century. */
final class RandomData {
  /** Twenty minutes before midnight in UTC, on a night when clocks in Europe go back. */
  static final long START = Instant.parse("2026-10-24T23:40:00Z").getEpochSecond();

  /** The time that most rows fall into. */
  static final int SECONDS = 2 * 3600;

  private static final long MICROS = 1_000_000;
  private static final long FIFTY_YEARS = Duration.ofDays(50 * 365).toSeconds();

  record Write(Schema dataset, Rows rows) {}

  private final Dice dice;
  private final RandomValues values;
  private final List<Write> writes = new ArrayList<>();
  private long nextId;

  RandomData(Dice dice) {
    this.dice = dice;
    this.values = new RandomValues(dice);
    for (int i = 0; i < 3; i++) {
      addDense();
    }
    add(Tables.LOGS, 20_000, minute(), 700);
    add(Tables.SHARDS, 2000, START, SECONDS);
    for (int i = 0; i < 60; i++) {
      Schema dataset =
          dice.of(
              List.of(Tables.EVENTS, Tables.EVENTS, Tables.LOGS, Tables.TENANTS, Tables.SHARDS));
      int rows = dice.of(1, 2, 7, 30, dataset.isBatchedByTime() ? 1100 : 65);
      if (dice.percent(10)) {
        add(dataset, rows, -FIFTY_YEARS, 3 * FIFTY_YEARS);
      } else {
        add(dataset, rows, minute() - dice.below(60), dice.of(1, 5, 90, 3600));
      }
    }
    add(Tables.TENANTS, 20, START, SECONDS);
    Collections.shuffle(writes, new Random(dice.bits(64)));
    addDense();
  }

  /** All but one, which leaves too few large segments for them to merge. */
  List<Write> firstWrites() {
    return writes.subList(0, writes.size() - 1);
  }

  Write lastWrite() {
    return writes.getLast();
  }

  /** An odd value, or more often one that the dataset has, most likely from a small write. */
  Value sample(Schema dataset, Field field) {
    Rows rows =
        dice.of(writes.stream().filter(write -> write.dataset().equals(dataset)).toList()).rows();
    Value held = Columns.value(rows.column(field.id()), field.kind(), dice.below(rows.size()));
    boolean odd = held == null || (field.type() != ValueType.TIMESTAMP && dice.percent(15));
    return odd ? values.odd(field.type()) : held;
  }

  /** A time in Unix seconds between these offsets from the start, often at the edge of a batch. */
  long sampleTime(int first, int last) {
    int step = dice.of(1, 60, 60);
    return START + dice.between(first, last) / step * step;
  }

  private long minute() {
    return START + 60L * dice.below(SECONDS / 60);
  }

  private void addDense() {
    add(Tables.EVENTS, (int) dice.between(33_000, 40_000), minute(), dice.of(1, 60, 185, 600));
  }

  private void add(Schema dataset, int rows, long from, long seconds) {
    int disorder = dice.of(0, 5, 200);
    long[] times = new long[rows];
    Arrays.setAll(times, row -> from + row * seconds / rows - dice.between(0, disorder));
    int fractions = dice.of(1, 1_000_000);
    List<Column> columns = new ArrayList<>();
    for (Field field : Tables.FIELDS) {
      Supplier<Value> source = values.source(field);
      ColumnBuilder column = new ColumnBuilder(field.kind(), rows);
      for (long time : times) {
        switch (field.name()) {
          case "id" -> column.addLong(nextId++);
          case "ts" -> column.addLong(time);
          case "seen" -> column.addLong(time * MICROS + dice.below(fractions));
          default -> column.add(source.get());
        }
      }
      columns.add(column.build());
    }
    writes.add(new Write(dataset, new Rows(rows, columns)));
  }
}
