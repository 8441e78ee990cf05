package io.hdstore.adapters.duckdb.traces;

import io.hdstore.domain.schema.ValueType;

/** What a value is. Each is kept as a long: itself, its bits, or its place in a list of texts. */
enum Form {
  WHOLE(ValueType.INT64, "_int", "whole numbers"),
  REAL(ValueType.DOUBLE, "_real", "fractions"),
  TEXT(ValueType.STRING, "_text", "texts");

  final ValueType type;

  /** Ends the name of the field for such values, if their column's own field has another type. */
  final String suffix;

  final String plural;

  Form(ValueType type, String suffix, String plural) {
    this.type = type;
    this.suffix = suffix;
    this.plural = plural;
  }
}
