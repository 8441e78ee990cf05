package io.hdstore.domain.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An excerpt has exactly the values of its pages, and a map rules out no page that has a value. */
class ChunkMapTest {
  private static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);

  @ParameterizedTest
  @EnumSource(
      value = ValueType.class,
      names = {"INT64", "UINT64", "DOUBLE", "IPV6", "STRING"})
  void pagesCanBeChosenAndReadByThemselves(ValueType type) {
    Field field = new Field(1, "value", type, true);
    Random random = new Random(1);
    for (int round = 0; round < 12; round++) {
      Block block = block(field, random);
      MemorySegment chunk = block.chunk(new ChunkKey(ChunkKey.Role.DATA, field.id()));
      List<Value> all = values(chunk, field);
      ChunkMap map = new ChunkMap(MemorySegment.ofArray(ChunkMap.write(chunk)));

      BitSet pages = new BitSet();
      random.ints(1 + random.nextInt(3), 0, Page.countFor(all.size())).forEach(pages::set);
      int[] named = map.piecesFor(pages);
      MemorySegment excerpt =
          map.excerpt(
              pages,
              piece -> {
                assertThat(named).contains(piece);
                return chunk.asSlice(map.start(piece), map.length(piece));
              });
      ListMap list = map.list();
      if (list != null) {
        ColumnChunk column = new ColumnChunk(excerpt, field.kind());
        BitSet listed = list.pagesOf(column, IntStream.range(0, column.codes().size()));
        int[] listPieces = list.piecesFor(listed);
        excerpt =
            ChunkMap.withList(
                excerpt,
                list.partial(
                    listed,
                    piece -> {
                      assertThat(listPieces).contains(piece);
                      return chunk.asSlice(map.start(piece), map.length(piece));
                    }));
      }

      assertThat(values(ChunkMap.cut(chunk, pages), field)).isEqualTo(values(excerpt, field));
      assertThat(values(excerpt, field))
          .isEqualTo(
              IntStream.range(0, all.size())
                  .filter(row -> pages.get(row / Page.ROWS))
                  .mapToObj(all::get)
                  .toList());

      for (int row : random.ints(20, 0, all.size()).filter(at -> all.get(at) != null).toArray()) {
        BitSet possible = map.pagesThatMayHold(field.kind(), ValueSet.of(Range.of(all.get(row))));
        assertThat(possible == null || possible.get(row / Page.ROWS)).isTrue();
      }
    }
  }

  /** Values that mostly rise, with few or many different ones, and perhaps outliers and nulls. */
  private static Block block(Field field, Random random) {
    int rows = 1 + random.nextInt(6 * Page.ROWS);
    int run = List.of(1, 40, 1500).get(random.nextInt(3));
    int oddShare = random.nextInt(3);
    List<Value> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      boolean odd = row > 0 && random.nextInt(100) < oddShare;
      long number = odd ? random.nextLong(1L << 31) : 1000L * (row / run);
      values.add(odd && random.nextBoolean() ? null : value(field, number, row > rows / 2));
    }
    Rows both = Rows.of(Column.Longs.of(new long[rows]), Columns.of(field.kind(), values));
    Schema schema = Schema.byTime("d", List.of(TIME, field), TIME);
    return BlockEncoder.plan(schema, List.of(both)).getFirst().encode();
  }

  private static Value value(Field field, long number, boolean wide) {
    return switch (field.type()) {
      case DOUBLE -> Value.of((double) number / 7);
      case STRING -> Value.of("text " + number);
      case IPV6 -> wide ? new Value.Address(number + 1, ~number) : Value.Address.ipv4(number);
      case UINT64 -> new Value.Whole(0, wide ? ~number : number);
      default -> Value.of(number);
    };
  }

  private static List<Value> values(MemorySegment chunk, Field field) {
    Column column = new ColumnChunk(chunk, field.kind()).decode(new Page());
    return IntStream.range(0, column.size())
        .mapToObj(row -> Columns.value(column, field.kind(), row))
        .toList();
  }
}
