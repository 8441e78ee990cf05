package io.hdstore.domain.schema;

import io.hdstore.domain.chess.Move;
import io.hdstore.domain.chess.Position;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Values that users write in a notation. Each has one spelling, and one packed form. */
public enum Notated implements Mapping {
  CHESS_MOVE(ValueType.UINT32, Integer.BYTES, "a move in algebraic notation, such as Nf3") {
    @Override
    public @Nullable Value parse(String text) {
      long code = Move.code(text);
      return code < 0 ? null : Value.of(code);
    }

    @Override
    String text(Value stored) {
      return Move.text(((Value.Whole) stored).low());
    }
  },
  CHESS_FEN(
      ValueType.BYTES,
      Position.LENGTH,
      "a position in Forsyth-Edwards notation, with all six fields") {
    @Override
    public @Nullable Value parse(String text) {
      Position position = Position.parse(text);
      return position == null ? null : new Value.Bytes(position.bytes());
    }

    @Override
    String text(Value stored) {
      return new Position(Arrays.copyOf(((Value.Bytes) stored).bytes(), Position.LENGTH))
          .toString();
    }
  },

  /** It is kept as it is written, so it is text in every other way. */
  NETWORK(ValueType.STRING, 0, "a network such as 10.0.0.0/8, or an address") {
    @Override
    public @Nullable Value parse(String text) {
      return Network.parse(text).isPresent() ? Value.of(text) : null;
    }

    @Override
    String text(Value stored) {
      return stored.toString();
    }

    @Override
    public boolean isPlain() {
      return true;
    }

    @Override
    public Column show(Column stored) {
      return stored;
    }

    @Override
    public ValueSet stored(ValueSet shown) {
      return shown;
    }
  };

  private final ValueType storedType;
  private final int width;
  private final String description;

  Notated(ValueType storedType, int width, String description) {
    this.storedType = storedType;
    this.width = width;
    this.description = description;
  }

  /** The stored form, or null if the text is not in the notation. */
  public abstract @Nullable Value parse(String text);

  abstract String text(Value stored);

  /** What a value is, for a message. */
  public String description() {
    return description;
  }

  @Override
  public ValueType storedType() {
    return storedType;
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public SqlType sqlType() {
    return SqlType.of(SqlType.Name.TEXT);
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public boolean holds(Value stored) {
    return stored.equals(parse(text(stored)));
  }

  @Override
  public Column show(Column stored) {
    return Texts.of(stored, storedType.kind(), this::text);
  }

  @Override
  public @Nullable ValueSet stored(ValueSet shown) {
    List<Value> values = new ArrayList<>();
    for (Range range : shown.ranges()) {
      Value text = range.point();
      if (text == null) {
        return null;
      }
      Optional.ofNullable(parse(text.toString())).ifPresent(values::add);
    }
    return ValueSet.ofValues(values);
  }

  @Override
  public String toString() {
    return label();
  }
}
