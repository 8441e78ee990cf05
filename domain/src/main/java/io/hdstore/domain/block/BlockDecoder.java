package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a whole block back into rows. */
public final class BlockDecoder {
  private BlockDecoder() {}

  public static Rows rows(Schema schema, Block block) {
    Page scratch = new Page();
    int size = block.header().rows();
    List<Column> columns = new ArrayList<>();
    for (Field field : schema.fields()) {
      ColumnChunk chunk = open(block, field);
      columns.add(chunk == null ? Columns.ofNulls(field.kind(), size) : chunk.decode(scratch));
    }
    return new Rows(size, columns);
  }

  /** The field's values, or null if it is null in every row. */
  public static @Nullable ColumnChunk open(Block block, Field field) {
    if (block.header().bounds(field).min() == null) {
      return null;
    }
    MemorySegment bytes = block.chunk(new ChunkKey(ChunkKey.Role.DATA, field.id()));
    if (bytes == null) {
      throw new HdException(ErrorCode.DAMAGED_FILE, "A block lacks the values of " + field.name());
    }
    return new ColumnChunk(bytes, field.kind());
  }
}
