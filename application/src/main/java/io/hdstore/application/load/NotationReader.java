package io.hdstore.application.load;

import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.value.Value;

/** Reads values from their notation. */
record NotationReader(Notated type) implements ValueReader {
  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    Value stored = type.parse(word);
    if (stored == null) {
      throw new Misfit("it is not " + type.description());
    }
    out.add(stored);
  }
}
