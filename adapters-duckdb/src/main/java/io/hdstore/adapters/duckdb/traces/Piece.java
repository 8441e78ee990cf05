package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.follow.RowHashes;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.encoding.PagePacker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Some events in a row. */
record Piece(int size, List<Cells> cells) {
  private static final List<Form> FORMS = List.of(Form.values());

  /** In about a tenth of the bytes that their text took. */
  byte[] pack() {
    ByteSink sink = new ByteSink(32 * size);
    sink.writeCount(size);
    sink.writeCount(cells.size());
    for (Cells each : cells) {
      sink.writeSection(Texts.bytes(each.column()));
      sink.writeByte(FORMS.indexOf(each.form()));
      sink.writeSection(PagePacker.pack(each.values(), each.count()));
      if (each.count() < size) {
        sink.writeSection(PagePacker.pack(each.rows(), each.count()));
      }
      Column.Bytes texts = each.texts();
      sink.writeCount(texts.size());
      for (int i = 0; i < texts.size(); i++) {
        sink.writeCount(texts.ends()[i] - texts.starts()[i]);
      }
      sink.writeSection(Arrays.copyOf(texts.data(), texts.starts()[texts.size()]));
    }
    return sink.toBytes();
  }

  /** One for each event, of all its values. */
  long[] hashes() {
    long[] hashes = new long[size];
    for (Cells each : cells) {
      long salt = RowHashes.salt(each.column().hashCode());
      long[] texts = each.form() == Form.TEXT ? RowHashes.checksums(each.texts()) : null;
      long[] rows = each.rows();
      long[] values = each.values();
      for (int i = 0; i < each.count(); i++) {
        hashes[(int) rows[i]] +=
            RowHashes.mix((texts == null ? values[i] : texts[(int) values[i]]) + salt);
      }
    }
    return hashes;
  }

  static Piece unpack(byte[] bytes, Page scratch) {
    ByteSource source = new ByteSource(MemorySegment.ofArray(bytes));
    int size = source.readCount();
    long[] everyRow = new long[size];
    Arrays.setAll(everyRow, row -> row);
    List<Cells> cells = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      String column = new String(section(source), StandardCharsets.UTF_8);
      Form form = FORMS.get(source.readByte());
      long[] values = new PackedLongs(source.readSection()).toArray(scratch);
      long[] rows =
          values.length < size ? new PackedLongs(source.readSection()).toArray(scratch) : everyRow;
      int[] offsets = new int[source.readCount() + 1];
      for (int i = 1; i < offsets.length; i++) {
        offsets[i] = offsets[i - 1] + source.readCount();
      }
      int[] ends = Arrays.copyOfRange(offsets, 1, offsets.length);
      Column.Bytes texts = new Column.Bytes(ends.length, section(source), offsets, ends, null);
      cells.add(new Cells(column, form, values.length, rows, values, texts));
    }
    return new Piece(size, cells);
  }

  private static byte[] section(ByteSource source) {
    return source.readSection().toArray(ValueLayout.JAVA_BYTE);
  }
}
