package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.schema.Schema;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads what lies between an event's values, and finds each value's column. Events are printed from
 * a few patterns, so the bytes behind a value are mostly the ones that followed its key before.
 */
final class Keys {
  private static final int REMEMBERED = 3 * Long.BYTES;

  private final Tokens tokens;
  private final Map<String, ColumnDraft> columns = new LinkedHashMap<>();
  private final Words spellings = new Words();
  private final Map<Integer, Key> bySpelling = new HashMap<>();
  private final ColumnDraft arguments = column("args");

  /** Stands before an event's first key, and behind its last. */
  final Key edge = new Key(arguments, false);

  static final class Key {
    final ColumnDraft column;
    private final boolean isArgument;
    private Step usual = Step.NONE;
    private Step other = Step.NONE;

    Key(ColumnDraft column, boolean isArgument) {
      this.column = column;
      this.isArgument = isArgument;
    }
  }

  /** The bytes from one value up to the next, such as {@code ,"dur":}. */
  private record Step(long first, long second, long third, int length, @Nullable Key key) {
    static final Step NONE = new Step(1, 0, 0, 0, null);

    static Step of(byte[] text, int at, int length, Key key) {
      return new Step(
          Words.part(text, at, length),
          length > 8 ? Words.part(text, at + 8, length - 8) : 0,
          length > 16 ? Words.part(text, at + 16, length - 16) : 0,
          length,
          key);
    }

    boolean isAt(byte[] text, int at) {
      return Words.part(text, at, length) == first
          && (length <= 8 || Words.part(text, at + 8, length - 8) == second)
          && (length <= 16 || Words.part(text, at + 16, length - 16) == third);
    }
  }

  Keys(Tokens tokens) {
    this.tokens = tokens;
  }

  ColumnDraft column(String name) {
    return columns.computeIfAbsent(name, ColumnDraft::new);
  }

  Collection<ColumnDraft> columns() {
    return columns.values();
  }

  /** Moves from the end of this key's value to the next value, and gives its key. */
  Key after(Key previous) {
    Step step = previous.usual;
    if (!step.isAt(tokens.text, tokens.at)) {
      step = previous.other;
      if (!step.isAt(tokens.text, tokens.at)) {
        return learn(previous);
      }
    }
    tokens.at += step.length;
    return Objects.requireNonNull(step.key);
  }

  private Key learn(Key previous) {
    int start = tokens.at;
    Key key = parse(previous);
    int length = tokens.at - start;
    // Whether args is a value of its own depends on the byte behind the step.
    if (length <= REMEMBERED && (key == edge || key.column != arguments)) {
      previous.other = previous.usual;
      previous.usual = Step.of(tokens.text, start, length, key);
    }
    return key;
  }

  private Key parse(Key previous) {
    boolean first = previous == edge;
    boolean inArguments = previous.isArgument;
    if (first) {
      tokens.expect('{');
    }
    while (true) {
      if (tokens.hasMore('}', first)) {
        Key key = read(inArguments);
        if (key.column != arguments || inArguments || tokens.peek() != '{') {
          return key;
        }
        tokens.at++;
      } else if (!inArguments) {
        return edge;
      }
      inArguments = !inArguments;
      first = inArguments;
    }
  }

  private Key read(boolean isArgument) {
    tokens.string();
    int spelling = spellings.numberOf(tokens.text, tokens.start, tokens.end);
    if (spelling > 2 * Schema.MAX_FIELDS) {
      throw Refusal.tooManyColumns(null);
    }
    tokens.expect(':');
    return bySpelling.computeIfAbsent(
        isArgument ? spelling : ~spelling,
        _ -> {
          String key = Texts.unescape(Texts.decode(tokens.text, tokens.start, tokens.end));
          String name = isArgument ? ColumnNames.ofArgument(key) : ColumnNames.ofKey(key);
          return new Key(column(name), isArgument);
        });
  }
}
