package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Expression.FieldValue;
import io.hdstore.domain.schema.Field;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one field's bytes, which is decided for a dictionary's entries and not for rows.
 */
public record TextMatch(Field field, Matcher matcher) {
  public interface Matcher {
    boolean matches(byte[] data, int start, int end);
  }

  /** Null if the condition is of another kind. */
  public static @Nullable TextMatch of(Expression condition) {
    return switch (condition) {
      case Expression.Like(FieldValue(Field field), String pattern, boolean anyCase) ->
          new TextMatch(field, new LikePattern(pattern, anyCase)::matches);
      case Expression.Satisfies(FieldValue(Field field), var test) ->
          new TextMatch(field, test::matches);
      case Expression.Not(Expression operand) -> {
        TextMatch match = of(operand);
        yield match == null ? null : match.opposite();
      }
      default -> null;
    };
  }

  private TextMatch opposite() {
    return new TextMatch(field, (data, start, end) -> !matcher.matches(data, start, end));
  }

  public boolean holdsFor(DictionaryCoding dictionary, int code) {
    Column.Bytes text = (Column.Bytes) dictionary.entries();
    return matcher.matches(text.data(), text.starts()[code], text.ends()[code]);
  }
}
