package io.hdstore.domain.schema;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import java.util.List;

/** Fits index settings, which name fields, to the fields of one dataset. */
record IndexedFields(String datasetId, List<Field> fields) {
  /** The settings with each name spelt as its field's is. It fails if a field does not suit. */
  IndexSettings bind(IndexSettings settings) {
    List<String> columns = settings.columns();
    if (columns == null && settings.statistics().isEmpty()) {
      return settings;
    }
    return settings
        .withColumns(
            columns == null ? null : columns.stream().map(name -> named(name).name()).toList())
        .withStatistics(settings.statistics().stream().map(this::bind).toList());
  }

  /** The settings without what they say of other fields. */
  IndexSettings restrict(IndexSettings settings) {
    List<String> columns = settings.columns();
    return settings
        .withColumns(columns == null ? null : columns.stream().filter(this::has).toList())
        .withStatistics(
            settings.statistics().stream()
                .filter(each -> has(each.measure()) && (each.by() == null || has(each.by())))
                .toList());
  }

  private StatisticsChoice bind(StatisticsChoice choice) {
    Field measure = named(choice.measure());
    if (measure.mapping() != null || !(measure.type().isInteger() || measure.kind() == Kind.REAL)) {
      throw refusal("statistics are kept of integers, floats and doubles, and not of", measure);
    }
    if (choice.by() == null) {
      return new StatisticsChoice(measure.name(), null);
    }
    Field by = named(choice.by());
    if (by.equals(measure) || by.kind() == Kind.REAL || by.mapping() instanceof ArrayOf) {
      throw refusal("statistics of " + measure.name() + " cannot be kept for each value of", by);
    }
    return new StatisticsChoice(measure.name(), by.name());
  }

  private boolean has(String name) {
    return fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
  }

  private Field named(String name) {
    return fields.stream()
        .filter(field -> field.name().equalsIgnoreCase(name) && !field.equals(Schema.VERSION))
        .findFirst()
        .orElseThrow(() -> refusal("it has no field named \"" + name + "\""));
  }

  private HdException refusal(String rule, Field field) {
    return refusal("%s %s (%s)".formatted(rule, field.name(), field.typeLabel()));
  }

  private HdException refusal(String reason) {
    return new HdException(
        ErrorCode.INVALID_SCHEMA,
        "Cannot use these index settings for %s: %s".formatted(datasetId, reason));
  }
}
