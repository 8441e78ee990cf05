package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.segment.Selection;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.value.ValueSet;
import org.jspecify.annotations.Nullable;

/**
 * Where a delete may have taken records of a write or a source.
 *
 * @param among how many records had come by then. Later ones are there, wherever they lie
 */
public record Hole(Selection selection, long among) {
  static Hole read(ByteSource source) {
    return new Hole(Selection.read(source), source.readLong());
  }

  void write(ByteSink sink) {
    selection.write(sink);
    sink.writeLong(among);
  }

  /** One hole for both, or null if that would hold a record that neither does. */
  @Nullable Hole joined(Hole earlier) {
    if (earlier.selection.fieldId() != selection.fieldId()) {
      return null;
    }
    ValueSet both = selection.values().union(earlier.selection.values());
    return earlier.among == among || both.equals(selection.values())
        ? new Hole(new Selection(selection.fieldId(), both), among)
        : null;
  }
}
