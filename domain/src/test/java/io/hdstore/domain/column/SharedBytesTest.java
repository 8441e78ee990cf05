package io.hdstore.domain.column;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedBytesTest {
  @Test
  void rowsWhoseBytesOverlapKeepTheirValuesWhenCopiedAndRanked() {
    Random random = new Random(1);
    ColumnBuilder builder = new ColumnBuilder(Kind.BYTES, 0);
    List<Value> expected = new ArrayList<>();
    for (int part = 0; part < 50; part++) {
      byte[] data = new byte[40];
      random.nextBytes(data);
      int size = random.nextInt(60);
      int[] starts = random.ints(size, 0, 20).toArray();
      int[] ends = IntStream.of(starts).map(start -> start + random.nextInt(4)).toArray();
      boolean[] nulls = new boolean[size];
      IntStream.range(0, size).forEach(row -> nulls[row] = random.nextInt(5) == 0);
      Column column = new Column.Bytes(size, data, starts, ends, part % 2 == 0 ? nulls : null);
      builder.addRange(column, size / 4, size);
      IntStream.range(size / 4, size)
          .forEach(row -> expected.add(Columns.value(column, Kind.BYTES, row)));
    }

    Column.Bytes copy = (Column.Bytes) builder.build();
    Ranking ranking = Ranking.of(copy);

    assertThat(copy.size()).isEqualTo(expected.size());
    for (int row = 0; row < copy.size(); row++) {
      assertThat(Columns.value(copy, Kind.BYTES, row)).isEqualTo(expected.get(row));
      if (!copy.isNull(row)) {
        assertThat(Columns.value(ranking.entries(), Kind.BYTES, (int) ranking.ranks()[row]))
            .isEqualTo(expected.get(row));
      }
    }
  }
}
