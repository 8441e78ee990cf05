package io.hdstore.adapters.web.graphql.generic;

import static graphql.schema.GraphQLNonNull.nonNull;

import graphql.schema.GraphQLOutputType;
import io.hdstore.application.sql.Quote;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import java.util.stream.Stream;

/** What a group can tell of a field. */
enum Aggregate {
  COUNT("counted", "count(%s)"),
  DISTINCT("distinct", "count(DISTINCT %s)"),
  SUM("sum", "sum(%s)"),
  AVG("avg", "avg(%s)"),
  MIN("min", "min(%s)"),
  MAX("max", "max(%s)");

  private final String fieldName;
  private final String sql;

  Aggregate(String fieldName, String sql) {
    this.fieldName = fieldName;
    this.sql = sql;
  }

  static Aggregate ofField(String name) {
    return Stream.of(values()).filter(it -> it.fieldName.equals(name)).findAny().orElseThrow();
  }

  /** The name of a group's field that holds it. */
  String fieldName() {
    return fieldName;
  }

  boolean takes(Field field) {
    return (this != SUM && this != AVG) || (Leaf.of(field).isNumber() && !Leaf.isArray(field));
  }

  GraphQLOutputType typeOf(Field field) {
    return switch (this) {
      case COUNT, DISTINCT -> nonNull(Leaf.BIG_INT.scalar());
      case SUM -> (Leaf.of(field) == Leaf.INT ? Leaf.BIG_INT : Leaf.of(field)).scalar();
      case AVG -> Leaf.DOUBLE.scalar();
      case MIN, MAX -> Leaf.typeOf(field);
    };
  }

  String sql(Field field) {
    if (!takes(field)) {
      throw HdException.invalid(this + " needs a number, which " + field.name() + " is not");
    }
    return sql.formatted(Quote.name(field));
  }
}
