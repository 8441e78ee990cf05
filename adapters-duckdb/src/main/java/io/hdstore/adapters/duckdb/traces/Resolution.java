package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Replaces hashes by what they stand for. One stays where that is not certain. */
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

  /** The columns that {@link #resolve} will give. */
  Map<String, Findings.Shape> shapes() {
    Map<String, Findings.Shape> shapes = new LinkedHashMap<>();
    findings.shapes.forEach(
        (column, shape) -> {
          ColumnNames.Hashed hashed = ColumnNames.hashed(column);
          if (hashed != null && !hashesOf(column, count -> count > 0).isEmpty()) {
            shapes.merge(hashed.meanings(), shape, Findings.Shape::plus);
          }
          if (hashed == null || !hashesOf(column, count -> stays(hashed, count)).isEmpty()) {
            shapes.merge(column, shape, Findings.Shape::plus);
          }
        });
    return shapes;
  }

  /**
   * The meanings come first, so that a value which the event gives outright replaces them.
   *
   * @param before the number of events before the piece
   */
  List<Cells> resolve(List<Cells> cells, long before) {
    Deque<Cells> all = new ArrayDeque<>();
    for (Cells each : cells) {
      ColumnNames.Hashed hashed = ColumnNames.hashed(each.column());
      if (hashed == null) {
        all.add(each);
        continue;
      }
      List<List<Glossary.Definition>> found =
          IntStream.range(0, each.texts().size())
              .mapToObj(hash -> glossary.find(hashed.tables(), Texts.at(each.texts(), hash)))
              .toList();
      all.addFirst(meanings(each, found, before).named(hashed.meanings()));
      if (found.stream().anyMatch(definitions -> stays(hashed, definitions.size()))) {
        all.add(each.where(hash -> stays(hashed, found.get((int) hash).size())));
      }
    }
    return all.stream().filter(each -> each.count() > 0).toList();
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

  private boolean stays(ColumnNames.Hashed hashed, int definitions) {
    return definitions != 1 || findings.shapes.containsKey(hashed.meanings());
  }

  /**
   * @param found the definitions of each distinct hash
   */
  private static Cells meanings(Cells all, List<List<Glossary.Definition>> found, long before) {
    ColumnBuilder texts = new ColumnBuilder(Kind.BYTES, found.size());
    found.forEach(each -> texts.add(Value.of(each.size() == 1 ? each.getFirst().text() : "")));
    if (found.stream().allMatch(each -> each.size() == 1)) {
      return all.pointing(all.values(), (Column.Bytes) texts.build());
    }
    Cells hashes = all.where(hash -> !found.get((int) hash).isEmpty());
    Map<Glossary.Definition, Integer> shared = new HashMap<>();
    long[] values = hashes.values().clone();
    for (int i = 0; i < hashes.count(); i++) {
      List<Glossary.Definition> definitions = found.get((int) values[i]);
      if (definitions.size() > 1) {
        values[i] =
            shared.computeIfAbsent(
                inForce(definitions, before + hashes.rows()[i]), it -> add(texts, it));
      }
    }
    return hashes.pointing(values, (Column.Bytes) texts.build());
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

  private Set<String> references(IntPredicate definitions) {
    Set<String> references = new TreeSet<>();
    for (String column : findings.hashes.keySet()) {
      hashesOf(column, definitions).stream()
          .filter(hash -> !Glossary.isNone(hash))
          .forEach(hash -> references.add(Glossary.reference(tablesOf(column), hash)));
    }
    return references;
  }

  /** The column's hashes that have such a number of definitions. */
  private List<String> hashesOf(String column, IntPredicate definitions) {
    String tables = tablesOf(column);
    return findings.hashes.getOrDefault(column, Set.of()).stream()
        .filter(hash -> definitions.test(glossary.find(tables, hash).size()))
        .toList();
  }

  private static String tablesOf(String column) {
    return Objects.requireNonNull(ColumnNames.hashed(column)).tables();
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
