package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.Field;
import java.util.Set;

/** Reads arrays from their text, and each element as a field of its type would be read. */
record ArrayReader(ArrayOf type, Cells cells, Conventions conventions, Set<String> notices)
    implements ValueReader {
  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    if (!cells.isUtf8(row)) {
      throw new Misfit("it is not UTF-8");
    }
    Column texts = ListText.split(cells.text(row), type.maxLength());
    Cells elements = new Cells(new SourceColumn(cells.name(), Notation.Text.STRING, texts));
    Field element = type.element().named("an element of " + cells.name());
    ValueReader reader = ValueReader.of(element, elements, conventions, notices);
    ColumnBuilder values = new ColumnBuilder(element.kind(), texts.size());
    for (int i = 0; i < texts.size(); i++) {
      try {
        if (!reader.addUsual(i, values)) {
          reader.addWord(elements.text(i).strip(), i, values);
        }
      } catch (Misfit misfit) {
        throw new Misfit(misfit.describe(elements.text(i), element));
      }
    }
    out.add(type.pack(values.build()));
  }
}
