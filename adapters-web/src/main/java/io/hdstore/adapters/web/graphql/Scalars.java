package io.hdstore.adapters.web.graphql;

import graphql.GraphQLContext;
import graphql.execution.CoercedVariables;
import graphql.language.BooleanValue;
import graphql.language.FloatValue;
import graphql.language.IntValue;
import graphql.language.StringValue;
import graphql.language.Value;
import graphql.schema.Coercing;
import graphql.schema.CoercingParseLiteralException;
import graphql.schema.CoercingParseValueException;
import graphql.schema.GraphQLScalarType;
import io.hdstore.application.traffic.Window;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Scalars that travel as strings, and are read from a string, a number or a boolean. */
public final class Scalars {
  /** An {@link Instant}. */
  public static final GraphQLScalarType TIME =
      scalar("Time", "a time such as \"2026-09-06T02:00:00Z\", or Unix seconds", Window::time);

  /** Any {@link Number} goes out, and a {@link BigDecimal} comes in. */
  public static final GraphQLScalarType DECIMAL = scalar("Decimal", "a number", BigDecimal::new);

  /** A {@link String}. */
  public static final GraphQLScalarType VALUE =
      scalar("Value", "a string, a number or a boolean", text -> text);

  private Scalars() {}

  /** A {@link String} comes in, which the door must check. */
  public static GraphQLScalarType text(String name, String expected) {
    return scalar(name, expected, text -> text)
        .transform(scalar -> scalar.description(StringUtils.capitalize(expected)));
  }

  private static GraphQLScalarType scalar(
      String name, String expected, Function<String, Object> reader) {
    return GraphQLScalarType.newScalar().name(name).coercing(new AsText(expected, reader)).build();
  }

  private record AsText(String expected, Function<String, Object> reader)
      implements Coercing<Object, String> {
    @Override
    public String serialize(Object value, GraphQLContext context, Locale locale) {
      return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    @Override
    public Object parseValue(Object input, GraphQLContext context, Locale locale) {
      boolean isScalar =
          input instanceof String || input instanceof Number || input instanceof Boolean;
      return read(isScalar ? input.toString() : null)
          .orElseThrow(() -> new CoercingParseValueException("Expected " + expected));
    }

    @Override
    public Object parseLiteral(
        Value<?> input, CoercedVariables variables, GraphQLContext context, Locale locale) {
      String text =
          switch (input) {
            case StringValue string -> string.getValue();
            case IntValue whole -> whole.getValue().toString();
            case FloatValue real -> real.getValue().toString();
            case BooleanValue truth -> Boolean.toString(truth.isValue());
            default -> null;
          };
      return read(text)
          .orElseThrow(() -> new CoercingParseLiteralException("Expected " + expected));
    }

    private Optional<Object> read(@Nullable String text) {
      try {
        return Optional.ofNullable(text).map(reader);
      } catch (DateTimeException | NumberFormatException unreadable) {
        return Optional.empty();
      }
    }
  }
}
