package io.hdstore.adapters.web.graphql.generic;

import static graphql.Scalars.GraphQLBoolean;
import static graphql.Scalars.GraphQLInt;
import static graphql.Scalars.GraphQLString;
import static graphql.schema.GraphQLList.list;
import static graphql.schema.GraphQLNonNull.nonNull;

import graphql.schema.GraphQLInputObjectField;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLInputType;
import graphql.schema.GraphQLOutputType;
import graphql.schema.GraphQLScalarType;
import io.hdstore.adapters.web.graphql.Scalars;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import java.util.UUID;
import java.util.stream.Stream;

/** The scalar that holds a field's values, and the tests that a filter has for it. */
enum Leaf {
  BOOLEAN(GraphQLBoolean),
  INT(GraphQLInt),
  BIG_INT(Scalars.text("BigInt", "a whole number of any size, which answers give as a string")),
  DECIMAL(Scalars.text("Decimal", "an exact number, which answers give as a string")),
  DOUBLE(Scalars.text("Double", "a number, or \"NaN\", \"Infinity\" or \"-Infinity\"")),
  STRING(GraphQLString),
  LABEL(Scalars.text("Label", "an enumeration's label, or in a filter also its code")),
  BYTES(Scalars.text("Bytes", "\\x and then bytes in hexadecimal")),
  ADDRESS(Scalars.text("Address", "an IPv4 or IPv6 address")),
  TIME(Scalars.TIME);

  @SuppressWarnings("ImmutableEnumChecker") // The library's types do not change.
  private final GraphQLScalarType scalar;

  Leaf(GraphQLScalarType scalar) {
    this.scalar = scalar;
  }

  /** For an array, that of its elements. */
  static Leaf of(Field field) {
    if (field.mapping() instanceof ArrayOf array) {
      return of(array.element());
    }
    if (field.mapping() instanceof Enumeration) {
      return LABEL;
    }
    return switch (field.sqlType().name()) {
      case BOOLEAN -> BOOLEAN;
      case SMALLINT, INTEGER -> INT;
      case BIGINT, HUGEINT -> BIG_INT;
      case DECIMAL -> DECIMAL;
      case REAL, DOUBLE -> DOUBLE;
      case TEXT -> field.sqlType().equals(SqlType.BIG_INTEGER) ? BIG_INT : STRING;
      case BYTES -> BYTES;
      case ADDRESS -> ADDRESS;
      case TIMESTAMPTZ -> TIME;
      case JSON, DATE, TIME, TIMESTAMP, INTERVAL, UUID, LIST ->
          throw new IllegalArgumentException("No field is of the type " + field.sqlType());
    };
  }

  static boolean isArray(Field field) {
    return field.mapping() instanceof ArrayOf;
  }

  static GraphQLOutputType typeOf(Field field) {
    GraphQLScalarType scalar = of(field).scalar;
    return isArray(field) ? list(nonNull(scalar)) : scalar;
  }

  GraphQLScalarType scalar() {
    return scalar;
  }

  boolean isNumber() {
    return this == INT || this == BIG_INT || this == DECIMAL || this == DOUBLE;
  }

  GraphQLInputObjectType filter() {
    var filter = filter("Filter");
    Stream.of("eq", "ne", "lt", "le", "gt", "ge")
        .forEach(test -> filter.field(input(test, scalar)));
    Stream.of("in", "notIn").forEach(test -> filter.field(input(test, list(nonNull(scalar)))));
    if (this == STRING || this == LABEL) {
      Stream.of("contains", "startsWith", "like")
          .forEach(test -> filter.field(input(test, GraphQLString)));
    }
    if (this == ADDRESS) {
      filter.field(input("inNetwork", list(nonNull(GraphQLString))));
    }
    return filter.build();
  }

  GraphQLInputObjectType arrayFilter() {
    return filter("ArrayFilter").field(input("has", scalar)).build();
  }

  static GraphQLInputObjectField input(String name, GraphQLInputType type) {
    return GraphQLInputObjectField.newInputObjectField().name(name).type(type).build();
  }

  private GraphQLInputObjectType.Builder filter(String role) {
    return GraphQLInputObjectType.newInputObject()
        .name(scalar.getName() + role)
        .description("Every test must hold. As in SQL, only isNull holds for a missing value.")
        .field(input("isNull", GraphQLBoolean));
  }
}
