package io.hdstore.application.scan;

import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.encoding.CodeSet;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.pruning.FieldTest;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What has been fetched of some columns of a block.
 *
 * @param pages the block's pages that the chunks consist of, or null if they are whole
 * @param listPages for each chunk with a partial list of addresses, the pages that this has
 */
record Excerpts(
    @Nullable BitSet pages, Map<Field, MemorySegment> chunks, Map<Field, BitSet> listPages) {
  static final Excerpts NONE = new Excerpts(null, Map.of(), Map.of());

  ColumnChunk column(Field field) {
    return new ColumnChunk(Objects.requireNonNull(chunks.get(field)), field.kind());
  }

  /** Of the block's rows that the chunks have, those that may pass. Null for another field. */
  @Nullable BitSet rowsThatPass(FieldTest test) {
    if (!chunks.containsKey(test.field())) {
      return null;
    }
    Page scratch = new Page();
    ColumnChunk column = column(test.field());
    CodeSet codes = test.codesIn(column.coding(scratch));
    int size = column.codes().size();
    int[] read =
        (pages == null ? IntStream.range(0, Page.countFor(size)) : pages.stream()).toArray();
    int[] positions = new int[Page.POSITIONS];
    BitSet found = new BitSet();
    for (int place = 0; place < read.length; place++) {
      int rows = Page.rowsIn(place, size);
      int passed = column.codes().select(place, codes, positions, rows, scratch);
      for (int i = 0; i < passed; i++) {
        found.set(read[place] * Page.ROWS + (passed == rows ? i : positions[i]));
      }
    }
    return found;
  }

  /** Where the chunks have these rows of the block, as far as they do. */
  IntStream placesOf(BitSet rows) {
    if (pages == null) {
      return rows.stream();
    }
    int[] read = pages.stream().toArray();
    return IntStream.range(0, read.length * Page.ROWS)
        .filter(place -> rows.get(read[place / Page.ROWS] * Page.ROWS + place % Page.ROWS));
  }

  /** Only these of its pages. If whole chunks are wanted, excerpts are of no use. */
  Excerpts cutTo(@Nullable BitSet fewer) {
    if (fewer == null) {
      return pages == null ? this : NONE;
    }
    BitSet places = new BitSet();
    fewer.stream().forEach(at -> places.set(pages == null ? at : pages.get(0, at).cardinality()));
    Map<Field, MemorySegment> cut = new HashMap<>();
    chunks.forEach((field, chunk) -> cut.put(field, ChunkMap.cut(chunk, places)));
    return new Excerpts(fewer, cut, listPages);
  }

  /** With other columns of the same pages. */
  Excerpts and(Excerpts others) {
    return new Excerpts(pages, merged(chunks, others.chunks), merged(listPages, others.listPages));
  }

  Excerpts withLists(Map<Field, byte[]> lists, Map<Field, BitSet> theirPages) {
    Map<Field, MemorySegment> all = new HashMap<>(chunks);
    lists.forEach(
        (field, list) -> all.computeIfPresent(field, (_, chunk) -> ChunkMap.withList(chunk, list)));
    return new Excerpts(pages, all, merged(listPages, theirPages));
  }

  private static <T> Map<Field, T> merged(Map<Field, T> first, Map<Field, T> second) {
    Map<Field, T> both = new HashMap<>(first);
    both.putAll(second);
    return both;
  }
}
