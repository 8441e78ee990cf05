package io.hdstore.application.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded records that bring out every coding, index and summary, as values and as blocks. */
final class Sample {
  static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);
  static final Field HOST = new Field(1, "host", ValueType.IPV4, false);
  static final Field PEER = new Field(2, "peer", ValueType.IPV6, true);
  static final Field KIND = new Field(3, "kind", ValueType.UINT8, true);
  static final Field PORT = new Field(4, "port", ValueType.UINT16, false);
  static final Field SIZE = new Field(5, "size", ValueType.INT64, true);
  static final Field HUGE = new Field(6, "huge", ValueType.INT64, false);
  static final Field TOKEN = new Field(7, "token", ValueType.UINT64, false);
  static final Field RATE = new Field(8, "rate", ValueType.DOUBLE, true);
  static final Field LABEL = new Field(9, "label", ValueType.STRING, true);
  static final Field PATH = new Field(10, "path", ValueType.STRING, false);
  static final Field UNSET = new Field(11, "unset", ValueType.INT32, true);
  static final List<Field> FIELDS =
      List.of(TIME, HOST, PEER, KIND, PORT, SIZE, HUGE, TOKEN, RATE, LABEL, PATH, UNSET);
  static final Schema SCHEMA = Schema.byTime("sample", FIELDS, TIME);

  final List<List<Value>> records;
  final List<EncodedBlock> blocks;

  Sample(long seed, int size, int seconds, int blockRows) {
    Random random = new Random(seed);
    records =
        IntStream.range(0, size).mapToObj(i -> record(random, (long) i * seconds / size)).toList();
    List<Column> columns =
        FIELDS.stream()
            .map(
                field ->
                    Columns.of(
                        field.kind(),
                        records.stream().map(record -> record.get(field.id())).toList()))
            .toList();
    blocks =
        BlockEncoder.plan(SCHEMA, List.of(new Rows(size, columns)), blockRows).stream()
            .map(BlockEncoder.Plan::encode)
            .toList();
  }

  /** Compares the rows with a naive evaluation of the scan over the records. */
  ScanStats check(Scan scan, PreparedScan prepared) {
    List<Kind> kinds = scan.output().kinds();
    List<List<Value>> actual = new ArrayList<>();
    try (RowStream stream = prepared.open()) {
      for (Rows rows; (rows = stream.next()) != null; ) {
        for (int row = 0; row < rows.size(); row++) {
          List<Value> values = new ArrayList<>();
          for (int column = 0; column < kinds.size(); column++) {
            values.add(Columns.value(rows.column(column), kinds.get(column), row));
          }
          actual.add(values);
        }
      }
    }
    List<List<Value>> expected = new ArrayList<>(Naive.answer(scan, records));
    Comparator<List<Value>> everyColumn =
        Naive.order(
            IntStream.range(0, kinds.size())
                .mapToObj(column -> new Scan.SortKey(column, false, false))
                .toList());
    if (scan.order().isEmpty()) {
      actual.sort(everyColumn);
      expected.sort(everyColumn);
    }
    assertThat(actual.size())
        .as("%s", scan)
        .isEqualTo(expected.size())
        .isLessThanOrEqualTo((int) prepared.rowBound());
    for (int row = 0; row < actual.size(); row++) {
      if (everyColumn.compare(actual.get(row), expected.get(row)) != 0) {
        assertThat(actual.get(row))
            .as("row %d of %s %s", row, scan.filter(), scan.output())
            .isEqualTo(expected.get(row));
      }
    }
    return prepared.stats();
  }

  private static List<Value> record(Random random, long second) {
    boolean early = second < 200;
    return Arrays.asList(
        Value.of(second - 60 - random.nextInt(5)),
        Value.Address.ipv4(
            random.nextBoolean() ? 0x0a000000 + random.nextInt(500) : random.nextLong(1L << 32)),
        random.nextInt(9) == 0
            ? null
            : early || random.nextInt(4) > 0
                ? Value.Address.ipv4(0xefffff00L + random.nextInt(700))
                : new Value.Address(
                    random.nextInt(3) * 0x7e80_0000_0000_0000L, random.nextInt(300)),
        random.nextInt(20) == 0
            ? null
            : Value.of(early ? 6 : List.of(1, 6, 17, 250).get(random.nextInt(4))),
        Value.of(2L * random.nextInt(3000)),
        random.nextInt(10) == 0
            ? null
            : Value.of((long) Math.pow(random.nextDouble() + 1e-9, -1.2) - 3),
        Value.of(random.nextLong() | (early ? Long.MIN_VALUE : 0)),
        new Value.Whole(
            0, early ? random.nextInt(40) : random.nextInt(40) * 0x0700_0000_0000_0001L),
        random.nextInt(10) == 0
            ? null
            : Value.of(
                early && random.nextInt(500) == 0
                    ? Double.NaN
                    : (random.nextInt(4000) - 500) / 4.0),
        random.nextInt(7) == 0
            ? null
            : Value.of(List.of("", "a", "ab", "é", "abcdefgh", "abcdefg").get(random.nextInt(6))),
        Value.of("/files/" + random.nextInt(5000) + "/é"),
        null);
  }
}
