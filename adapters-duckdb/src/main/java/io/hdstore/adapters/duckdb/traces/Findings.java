package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.schema.Schema;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a stretch of a trace has shown, besides its events. That of the next one can be added. */
final class Findings {
  /** The columns, in the order in which they appeared. */
  final Map<String, Shape> shapes = new LinkedHashMap<>();

  /** For each column of hashes, those that occur. */
  final Map<String, Set<String>> hashes = new HashMap<>();

  final Glossary glossary = new Glossary();
  Context context = new Context(0);
  boolean isGzipped;
  long records;
  long lineBreaks;

  /** The unit of times, if the trace names one. */
  @Nullable String unit;

  /** Opening brackets less closing ones. */
  int openBrackets;

  /** Whether there is anything but blanks and zeros. */
  boolean hasText;

  /** Whether the text ends in the middle of an event, or in zeros. */
  boolean endsEarly;

  /** Whether the event that a process writes first came later than the one that it writes last. */
  @Nullable Boolean isRunning;

  /**
   * @param bits how many its whole numbers need, without the sign
   */
  record Shape(Set<Form> forms, int bits) {
    static Shape of(Form form) {
      return new Shape(Set.of(form), 0);
    }

    Shape plus(Shape other) {
      Set<Form> both = EnumSet.copyOf(forms);
      both.addAll(other.forms);
      return new Shape(both, Math.max(bits, other.bits));
    }
  }

  void add(Cells cells) {
    Shape shape = new Shape(Set.of(cells.form()), cells.form() == Form.WHOLE ? cells.bits() : 0);
    shapes.merge(cells.column(), shape, Shape::plus);
    if (ColumnNames.hashed(cells.column()) != null) {
      Set<String> used = hashes.computeIfAbsent(cells.column(), _ -> new HashSet<>());
      for (int i = 0; i < cells.texts().size(); i++) {
        used.add(Texts.at(cells.texts(), i));
      }
    }
  }

  void add(Findings next) {
    next.shapes.forEach((column, shape) -> shapes.merge(column, shape, Shape::plus));
    if (shapes.size() > Schema.MAX_FIELDS) {
      throw Refusal.tooManyColumns(null);
    }
    next.hashes.forEach(
        (column, used) -> hashes.computeIfAbsent(column, _ -> new HashSet<>()).addAll(used));
    glossary.add(next.glossary, records);
    context.add(next.context);
    records += next.records;
    lineBreaks += next.lineBreaks;
    if (next.unit != null) {
      nameUnit(next.unit);
    }
    openBrackets += next.openBrackets;
    hasText |= next.hasText;
    endsEarly |= next.endsEarly;
    isRunning = next.isRunning == null ? isRunning : next.isRunning;
  }

  void nameUnit(String name) {
    if (unit != null && !unit.equals(name)) {
      throw new Refusal(
          null,
          "it has times in %s and in %s; load the traces that it was joined from"
              .formatted(Refusal.quote(unit), Refusal.quote(name)));
    }
    unit = name;
  }
}
