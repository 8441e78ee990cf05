package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Gives each column of hashes a column with what they stand for. */
final class Resolution {
  private final Findings findings;
  private final Glossary glossary;

  Resolution(Findings findings) {
    this.findings = findings;
    this.glossary = findings.glossary;
  }

  Set<String> missing() {
    return references(count -> count == 0);
  }

  /** Adds the columns that {@link #resolve} will give, each before its hashes. */
  Map<String, Findings.Shape> shapes() {
    Map<String, Findings.Shape> shapes = new LinkedHashMap<>();
    findings.shapes.forEach(
        (column, shape) -> {
          ColumnNames.Hashed hashed = ColumnNames.hashed(column);
          if (hashed != null
              && findings.hashes.getOrDefault(column, Set.of()).stream()
                  .anyMatch(hash -> !glossary.find(hashed.tables(), hash).isEmpty())) {
            shapes.merge(hashed.meanings(), Findings.Shape.of(Form.TEXT), Findings.Shape::plus);
          }
          shapes.merge(column, shape, Findings.Shape::plus);
        });
    return shapes;
  }

  /**
   * The meanings come first, so that a value which the event gives outright replaces them.
   *
   * @param before the number of events before the piece
   */
  List<Cells> resolve(List<Cells> cells, long before) {
    List<Cells> all = new ArrayList<>();
    for (Cells each : cells) {
      ColumnNames.Hashed hashed = ColumnNames.hashed(each.column());
      Cells meanings = hashed == null ? null : meanings(each, hashed, before);
      if (meanings != null && meanings.count() > 0) {
        all.add(meanings);
      }
    }
    all.addAll(cells);
    return all;
  }

  List<String> notices() {
    List<String> notices = new ArrayList<>();
    describe(
        references(count -> count == 0),
        "No trace of this load gives one meaning for %s, so its events have only the hash",
        notices);
    describe(
        references(count -> count > 1),
        "The trace gives several meanings for %s; an event takes the last one before it",
        notices);
    return notices;
  }

  private Cells meanings(Cells hashes, ColumnNames.Hashed hashed, long before) {
    ColumnBuilder texts = new ColumnBuilder(Kind.BYTES, hashes.texts().size());
    List<List<Glossary.Definition>> found = new ArrayList<>();
    int[] only = new int[hashes.texts().size()];
    for (int hash = 0; hash < only.length; hash++) {
      found.add(glossary.find(hashed.tables(), Texts.at(hashes.texts(), hash)));
      only[hash] = found.getLast().size() == 1 ? add(texts, found.getLast().getFirst()) : -1;
    }
    Map<Glossary.Definition, Integer> shared = new HashMap<>();
    long[] rows = new long[hashes.count()];
    long[] values = new long[hashes.count()];
    int count = 0;
    for (int i = 0; i < rows.length; i++) {
      int hash = (int) hashes.values()[i];
      int text = only[hash];
      if (text < 0 && !found.get(hash).isEmpty()) {
        Glossary.Definition inForce = inForce(found.get(hash), before + hashes.rows()[i]);
        text = shared.computeIfAbsent(inForce, it -> add(texts, it));
      }
      rows[count] = hashes.rows()[i];
      values[count] = text;
      count += text < 0 ? 0 : 1;
    }
    return new Cells(
        hashed.meanings(), Form.TEXT, count, rows, values, (Column.Bytes) texts.build());
  }

  /** The last definition before the row, or else the first. */
  private static Glossary.Definition inForce(List<Glossary.Definition> definitions, long row) {
    int later =
        ~Collections.binarySearch(
            definitions, definitions.getFirst(), (each, _) -> each.row() <= row ? -1 : 1);
    return definitions.get(Math.max(0, later - 1));
  }

  private static int add(ColumnBuilder texts, Glossary.Definition definition) {
    texts.add(Value.of(definition.text()));
    return texts.size() - 1;
  }

  /** The hashes in use that have such a number of definitions. */
  private Set<String> references(java.util.function.IntPredicate definitions) {
    Set<String> references = new TreeSet<>();
    findings.hashes.forEach(
        (column, used) -> {
          String tables = Objects.requireNonNull(ColumnNames.hashed(column)).tables();
          used.stream()
              .filter(hash -> !Glossary.isNone(hash))
              .filter(hash -> definitions.test(glossary.find(tables, hash).size()))
              .forEach(hash -> references.add(Glossary.reference(tables, hash)));
        });
    return references;
  }

  private static void describe(Set<String> references, String sentence, List<String> notices) {
    if (!references.isEmpty()) {
      String first = Refusal.quote(references.iterator().next().split(":", 2)[1]);
      int more = references.size() - 1;
      notices.add(
          sentence.formatted("the hash " + first + (more > 0 ? " and " + more + " more" : "")));
    }
  }
}
