package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Notation;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the members of some JSON objects as columns of text, one for each key. */
final class JsonPiece {
  private static final int MAX_ROWS = 32_768;
  private static final int MAX_CELLS = 1 << 20;
  private static final int MAX_BYTES = 8 << 20;

  private final Predicate<String> wanted;
  private final Map<String, Key> bySpelling = new HashMap<>();
  private final Map<String, Member> byName = new LinkedHashMap<>();
  private long[] lines = new long[16];
  private int size;
  private long bytes;
  private long bytesBeforeRow;
  private Key lastKey = new Key("", false);

  /** One spelling of a key. */
  static final class Key {
    final String text;
    final boolean isWanted;
    private @Nullable Member member;

    /** The key that last came after it, and most likely will again. */
    private @Nullable Key next;

    private Key(String text, boolean isWanted) {
      this.text = text;
      this.isWanted = isWanted;
    }
  }

  private static final class Member {
    final String name;
    final ColumnBuilder values = new ColumnBuilder(Kind.BYTES, 64);
    boolean strings;

    Member(String name) {
      this.name = name;
    }

    void padTo(int size) {
      while (values.size() < size) {
        values.addNull();
      }
    }
  }

  /**
   * @param wanted the keys whose values are of use
   */
  JsonPiece(Predicate<String> wanted) {
    this.wanted = wanted;
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == MAX_ROWS || bytes > MAX_BYTES || size * byName.size() > MAX_CELLS;
  }

  void beginRow(long line) {
    if (size == lines.length) {
      lines = Arrays.copyOf(lines, 2 * size);
    }
    lines[size++] = line;
    bytesBeforeRow = bytes;
  }

  Key key(String text) {
    Key key = lastKey.next;
    if (key == null || !key.text.equals(text)) {
      key = bySpelling.get(text);
      if (key == null) {
        count(text.length());
        key = new Key(text, wanted.test(text));
        bySpelling.put(text, key);
      }
      lastKey.next = key;
    }
    lastKey = key;
    return key;
  }

  void addNull(Key key) {
    member(key).values.addNull();
  }

  /**
   * @param string whether the text is anything but a number or a boolean
   */
  void add(Key key, byte[] text, int length, boolean string) {
    count(length);
    Member member = member(key);
    member.strings |= string;
    member.values.addBytes(text, 0, length);
  }

  SourceRows rows() {
    List<SourceColumn> columns = new ArrayList<>();
    for (Member member : byName.values()) {
      member.padTo(size);
      Notation notation = member.strings ? Notation.Text.STRING : Notation.Text.LITERAL;
      columns.add(new SourceColumn(member.name, notation, member.values.build()));
    }
    return new SourceRows(size, columns, row -> Refusals.line(lines[row]), null);
  }

  private void count(int length) {
    bytes += length;
    if (bytes - bytesBeforeRow > Refusals.MAX_RECORD) {
      throw Refusals.tooLong(lines[size - 1], "");
    }
  }

  /** The key's column, ready for the current row's value. */
  private Member member(Key key) {
    Member member = key.member;
    if (member == null) {
      member =
          byName.computeIfAbsent(
              key.text.strip().toLowerCase(Locale.ROOT), _ -> new Member(key.text));
      key.member = member;
      if (byName.size() > Schema.MAX_FIELDS) {
        throw Refusal.tooManyColumns(Refusals.line(lines[size - 1]));
      }
    }
    if (member.values.size() == size) {
      throw new Refusal(
          Refusals.line(lines[size - 1]), "it has the key " + Refusal.quote(key.text) + " twice");
    }
    member.padTo(size - 1);
    return member;
  }
}
