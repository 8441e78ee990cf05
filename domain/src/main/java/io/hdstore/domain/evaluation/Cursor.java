package io.hdstore.domain.evaluation;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.schema.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thread's place in a block or a summary: a page, and the rows selected in it. */
public final class Cursor {
  private final Page scratch = new Page();
  private final Map<Integer, Optional<ColumnChunk>> opened = new HashMap<>();
  private Function<Field, @Nullable ColumnChunk> source = _ -> null;
  private int rows;
  private int page;
  private int[] positions = {};
  private int count;
  private long sourceStamp;
  private long selectionStamp;

  /** Moves to other rows. The source gives null for a field that is null in all of them. */
  public void open(int rowCount, Function<Field, @Nullable ColumnChunk> columns) {
    rows = rowCount;
    source = columns;
    opened.clear();
    sourceStamp++;
  }

  public void open(Block block) {
    open(block.dataRows(), field -> BlockDecoder.open(block, field));
  }

  /** Selects rows of a page. The positions are not looked at if the count is all of them. */
  public void select(int pageNumber, int[] selected, int selectedCount) {
    page = pageNumber;
    positions = selected;
    count = selectedCount;
    selectionStamp++;
  }

  public int rows() {
    return rows;
  }

  /** How many pages there are from this one on. */
  public int pagesFrom(int first) {
    return Page.countFor(rows) - first;
  }

  public Page scratch() {
    return scratch;
  }

  public @Nullable ColumnChunk column(Field field) {
    return opened
        .computeIfAbsent(field.id(), _ -> Optional.ofNullable(source.apply(field)))
        .orElse(null);
  }

  /** Reads the selected rows. */
  public void read(PackedLongs packed, long[] out, int at) {
    packed.read(page, positions, count, out, at, scratch);
  }

  int page() {
    return page;
  }

  int count() {
    return count;
  }

  long sourceStamp() {
    return sourceStamp;
  }

  long selectionStamp() {
    return selectionStamp;
  }
}
