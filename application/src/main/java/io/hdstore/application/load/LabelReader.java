package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an enumeration's codes, from its labels and from numbers. */
final class LabelReader implements ValueReader {
  private final Enumeration enumeration;
  private final Cells cells;
  private final WholeReader numbers;

  /** The code of each spelling that has needed a search. */
  private final Map<String, Long> spellings = new HashMap<>();

  LabelReader(Enumeration enumeration, Cells cells, Conventions conventions) {
    this.enumeration = enumeration;
    this.cells = cells;
    this.numbers = new WholeReader(enumeration.storedType(), cells, conventions);
  }

  @Override
  public @Nullable Column asIs() {
    return numbers.asIs();
  }

  /** A label comes before the words for a missing value, as "none" may well be one. */
  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    if (numbers.addUsual(row, out)) {
      return true;
    }
    Long code = spellings.computeIfAbsent(cells.text(row), this::code);
    if (code != null) {
      out.addLong(code);
    }
    return code != null;
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    try {
      numbers.addWord(word, row, out);
    } catch (Misfit noNumber) {
      throw noNumber.isUnsettled()
          ? noNumber
          : new Misfit("give a code, or one of " + FieldNames.list(labels()));
    }
  }

  /** Padding and letter case do not matter, while they leave no doubt. */
  private @Nullable Long code(String text) {
    Long exact = enumeration.code(text);
    if (exact != null) {
      return exact;
    }
    List<String> alike = labels().filter(text.strip()::equalsIgnoreCase).toList();
    return enumeration.code(alike.size() == 1 ? alike.getFirst() : text.strip());
  }

  private Stream<String> labels() {
    return Stream.concat(
            enumeration.labels().values().stream(), Stream.ofNullable(enumeration.defaultLabel()))
        .distinct();
  }
}
