package io.hdstore.application.load;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a schema from what a file's columns have shown. */
final class Inference {
  private static final List<String> TIME_NAMES =
      List.of("timestamp", "@timestamp", "time", "ts", "datetime");

  /** Words in the names of times, with those that suit a record's own time first. */
  private static final List<Pattern> TIME_WORDS =
      Stream.of(
              "start|first|begin|event|stime",
              "time|date|epoch|created|received|seen|(^|_)(t|ts|at|when|day|unix)(_|$)",
              "(^|_)(end|last)")
          .map(Pattern::compile)
          .toList();

  private static final int UNNAMED = TIME_NAMES.size() + TIME_WORDS.size();

  private final String datasetId;
  private final @Nullable String timeField;
  private final long interval;
  private final boolean isLookup;

  Inference(Loader.Request request, long interval) {
    this.interval = interval;
    this.datasetId = request.datasetId();
    this.timeField = request.timeField();
    this.isLookup = request.repeat() instanceof Loader.Repeat.Replace;
  }

  /** Whether a column of numbers with this name could become the time index. */
  boolean mayBeTime(String name) {
    return timeField == null ? rank(name) < UNNAMED : isAskedFor(name);
  }

  Plan plan(Survey survey) {
    List<ColumnSurvey> columns = survey.columns();
    ColumnSurvey time = isLookup ? null : timeColumn(columns);
    // A cell such as 22,8080 is a list, unless the comma can be this file's decimal mark.
    boolean showsPoint =
        columns.stream().anyMatch(column -> column.isNumeric() && column.has(Trait.DECIMAL_POINT));
    Predicate<ColumnSurvey> holdsLists =
        column ->
            column.has(Trait.DECIMAL_COMMA)
                && (showsPoint || column.notation() == Notation.Text.COMMA_CELL);
    Conventions conventions =
        Conventions.shownBy(
            columns.stream()
                .filter(holdsLists.negate())
                .filter(
                    column ->
                        column.equals(time) || column.isNumeric() || column.hasOnly(Trait.DATE)));
    List<Field> fields = new ArrayList<>();
    for (ColumnSurvey column : columns) {
      boolean isTime = column.equals(time);
      ValueType own = holdsLists.test(column) ? ValueType.STRING : column.type(conventions);
      ValueType type = isTime ? timeType(column, conventions) : own;
      Field field = new Field(fields.size(), column.name(), type, !isTime);
      fields.add(isLookup && holdsNetworks(column, columns) ? field.as(Notated.NETWORK) : field);
    }
    try {
      if (time == null) {
        return new Plan(Schema.lookup(datasetId, datasetId, fields), conventions);
      }

      Field index = fields.get(columns.indexOf(time));
      return new Plan(
          new Schema(datasetId, datasetId, fields, index, index, interval), conventions);
    } catch (HdException invalid) {
      throw new Refusal(invalid.code(), null, invalid.getMessage());
    }
  }

  private ColumnSurvey timeColumn(List<ColumnSurvey> columns) {
    Optional<ColumnSurvey> found;
    if (timeField != null) {
      found =
          columns.stream()
              .filter(column -> isAskedFor(column.name()))
              .min(Comparator.comparing(column -> !column.name().equalsIgnoreCase(timeField)));
    } else {
      Comparator<ColumnSurvey> byName = Comparator.comparingInt(column -> rank(column.name()));
      // Failing a column of times, reading one that is named so says which value is at fault.
      found =
          columns.stream()
              .filter(this::holdsTimes)
              .min(byName)
              .or(
                  () ->
                      columns.stream()
                          .min(byName)
                          .filter(column -> rank(column.name()) < TIME_NAMES.size()));
    }
    String problem =
        timeField == null
            ? "no column holds times; name one as the time field, give a schema, or load it as a"
                + " lookup table with --lookup"
            : "it has no column " + Refusal.quote(timeField) + " for the time field";
    return found.orElseThrow(
        () ->
            new Refusal(
                null,
                problem
                    + ". Its columns are "
                    + FieldNames.list(columns.stream().map(each -> Refusal.quote(each.name())))));
  }

  /** Failing a column of only networks, reading one that has some says which value is at fault. */
  private static boolean holdsNetworks(ColumnSurvey column, List<ColumnSurvey> all) {
    return column.isNetworks()
        || (column.has(Trait.NETWORK)
            && all.stream().noneMatch(other -> other.isNetworks() || other.hasOnly(Trait.ADDRESS)));
  }

  private boolean holdsTimes(ColumnSurvey column) {
    return column.hasOnly(Trait.DATE)
        || (mayBeTime(column.name()) && (column.has(Trait.DATE) || column.has(Trait.EPOCH)));
  }

  private ValueType timeType(ColumnSurvey column, Conventions conventions) {
    if (column.has(Trait.DATE) || column.hasFractions(conventions)) {
      return ValueType.DATETIME;
    }
    if (column.has(Trait.EPOCH)) {
      return column.has(Trait.BEYOND_EPOCH_SECONDS) ? ValueType.DATETIME : ValueType.TIMESTAMP;
    }
    ValueType own = column.type(conventions);
    return timeField != null && own.isInteger() ? own : ValueType.DATETIME;
  }

  private boolean isAskedFor(String name) {
    return timeField != null && FieldNames.looseKey(name).equals(FieldNames.looseKey(timeField));
  }

  private static int rank(String name) {
    int exact = TIME_NAMES.indexOf(FieldNames.looseKey(name));
    if (exact >= 0) {
      return exact;
    }
    String words = FieldNames.key(name).replace(' ', '_');
    int word = 0;
    while (word < TIME_WORDS.size() && !TIME_WORDS.get(word).matcher(words).find()) {
      word++;
    }
    return TIME_NAMES.size() + word;
  }
}
