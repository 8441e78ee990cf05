package io.hdstore.application.export;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.WindowClause;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Reads a dataset in pieces of time that do not overlap, so that no statement meets the time-out
 * and no record comes twice.
 *
 * @param window the stored times to read
 */
public record ExportPlan(Schema dataset, Range window) {
  /** A piece ends with the minute in which it reaches this many records. */
  public static final long PIECE_RECORDS = 1 << 24;

  /** The statement whose rows are the first times of all pieces but the first, if there is time. */
  public Optional<String> cuts(long pieceRecords) {
    return Optional.ofNullable(dataset.timeField())
        .map(
            time -> {
              String name = Quote.name(time);
              boolean isMicros = time.type() == ValueType.DATETIME;
              return """
              WITH minutes AS (SELECT min(%s) AS first, count(*) AS n FROM %s%s GROUP BY %s),
              placed AS (SELECT first, (sum(n) OVER (ORDER BY first) - n) // %d AS piece FROM minutes)
              SELECT %s FROM placed WHERE piece > 0 GROUP BY piece ORDER BY 1\
              """
                  .formatted(
                      name,
                      Quote.name(dataset.id()),
                      WindowClause.of(dataset, window),
                      isMicros ? "date_trunc('minute', " + name + ")" : name + " // 60",
                      pieceRecords,
                      isMicros ? "epoch_us(min(first))" : "min(first)");
            });
  }

  /** The statements that together give every record, in the order of time. */
  public List<String> pieces(List<Value> cuts) {
    String select =
        dataset.shownFields().stream()
            .map(field -> exactly(field) + " AS " + Quote.name(field))
            .collect(Collectors.joining(", ", "SELECT ", " FROM " + Quote.name(dataset.id())));
    List<String> pieces = new ArrayList<>();
    Value from = window.low();
    for (Value cut : cuts) {
      pieces.add(select + WindowClause.of(dataset, new Range(from, true, cut, false)));
      from = cut;
    }
    pieces.add(select + WindowClause.of(dataset, new Range(from, true, window.high(), false)));
    return pieces;
  }

  /** A field as SQL shows it, unless that would lose something on the way. */
  private static String exactly(Field field) {
    String name = Quote.name(field);
    if (field.mapping() instanceof Enumeration labels && labels.defaultLabel() != null) {
      return "CASE WHEN %s = %s THEN %s::HUGEINT::VARCHAR ELSE %s END"
          .formatted(name, Quote.string(labels.defaultLabel()), name, name);
    }
    if (field.mapping() instanceof ArrayOf array && outgrowsDecimals(array.element())) {
      return name + "::VARCHAR[]";
    }
    return outgrowsDecimals(field) ? name + "::VARCHAR" : name;
  }

  private static boolean outgrowsDecimals(Field field) {
    return field.isPlain() && field.type() == ValueType.INT128;
  }
}
