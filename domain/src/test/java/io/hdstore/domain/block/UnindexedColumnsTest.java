package io.hdstore.domain.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UnindexedColumnsTest {
  @Test
  void leavingOutAnIndexChangesNoOtherChunkEvenOfAnEqualColumn() {
    Field time = new Field(0, "t", ValueType.TIMESTAMP, false);
    Schema all =
        Schema.byTime(
            "d",
            List.of(
                time,
                new Field(1, "a", ValueType.INT64, false),
                new Field(2, "b", ValueType.INT64, false)),
            time);
    Column values = Column.Longs.of(new Random(1).longs(20_000).toArray());
    Rows rows = Rows.of(Column.Longs.of(new long[values.size()]), values, values);

    Map<ChunkKey, byte[]> expected = new HashMap<>(chunks(all, rows));
    assertThat(expected.remove(new ChunkKey(ChunkKey.Role.INDEX, 1))).isNotNull();

    assertThat(chunks(all.withIndexes(IndexSettings.DEFAULT.withColumns(List.of("b"))), rows))
        .containsExactlyInAnyOrderEntriesOf(expected);
  }

  private static Map<ChunkKey, byte[]> chunks(Schema schema, Rows rows) {
    return BlockEncoder.plan(schema, List.of(rows)).getFirst().encode().chunks();
  }
}
