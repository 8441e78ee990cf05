package io.hdstore.adapters.duckdb.traces;

import io.hdstore.adapters.duckdb.traces.Tokens.Token;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.Schema;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The members of the event that was read last, as places in a chunk. Reading allocates nothing. */
final class Event {
  private static final Pattern FRACTION = Pattern.compile("-?\\d{1,20}\\.\\d{1,20}");

  private final Tokens tokens;
  private final Keys keys;
  private Member[] members = {};
  private int size;
  private long number;

  static final class Member {
    ColumnDraft column;
    Token token = Token.NULL;
    int start;
    int end;
    long whole;

    Member(ColumnDraft column) {
      this.column = column;
    }
  }

  Event(Tokens tokens, Keys keys) {
    this.tokens = tokens;
    this.keys = keys;
  }

  void read() {
    size = 0;
    number++;
    for (Keys.Key key = keys.after(keys.edge); key != keys.edge; key = keys.after(key)) {
      readValue(key.column);
    }
  }

  @Nullable Member member(ColumnDraft column) {
    return column.event == number ? members[column.member] : null;
  }

  /** The text of the column's value, or an empty one if it has none. */
  String text(ColumnDraft column) {
    Member member = member(column);
    return member == null ? "" : text(member);
  }

  /** Whether the column's value is written as exactly this text. */
  boolean has(ColumnDraft column, byte[] text) {
    Member member = member(column);
    return member != null
        && member.end - member.start == text.length
        && Arrays.equals(tokens.text, member.start, member.end, text, 0, text.length);
  }

  /** Adds each value to its column. */
  void addAs(int row) {
    for (int i = 0; i < size; i++) {
      Member member = members[i];
      ColumnDraft column = member.column;
      if (member.token == Token.WHOLE && !column.isText) {
        column.addWhole(row, member.whole);
      } else if (member.end - member.start > Write.MAX_VALUE_BYTES) {
        throw new Refusal(
            ErrorCode.LIMIT_EXCEEDED, null, Refusal.quote(column.name) + " is longer than 1 MiB");
      } else if (member.token == Token.REAL && !column.isText) {
        column.addReal(row, real(text(member)));
      } else if (isPlain(member)) {
        column.addText(row, tokens.text, member.start, member.end);
      } else {
        column.addText(row, text(member));
      }
    }
  }

  private boolean isPlain(Member member) {
    return member.token != Token.ENCODED
        && (member.token != Token.OTHER || tokens.text[member.start] <= '9');
  }

  private void readValue(ColumnDraft named) {
    Token token = tokens.value();
    if (token == Token.NULL) {
      return;
    }
    if (token == Token.PLAIN && !named.isText) {
      token = unquoted();
    }
    ColumnDraft column = named;
    if (column.event == number) {
      column = unused(named);
    }
    column.event = number;
    column.member = size;
    column.repeats = 0;
    if (size == members.length) {
      members = Arrays.copyOf(members, size + 1);
      members[size] = new Member(column);
    }
    Member member = members[size++];
    // Most events are like the one before, and storing a reference costs more than comparing it.
    if (member.column != column || member.token != token) {
      member.column = column;
      member.token = token;
    }
    member.start = tokens.start;
    member.end = tokens.end;
    member.whole = tokens.whole;
  }

  /** Many versions quote numbers. One counts as a number if it would print as it is written. */
  private Token unquoted() {
    if (tokens.isWhole(tokens.start, tokens.end)) {
      return Token.WHOLE;
    }
    byte first = tokens.text[tokens.start];
    String text = first <= '9' && first != '/' ? tokens.ascii(tokens.start, tokens.end) : "";
    return FRACTION.matcher(text).matches() && Double.toString(real(text)).equals(text)
        ? Token.REAL
        : Token.PLAIN;
  }

  /** The column for a key that the event has had before, perhaps in another letter case. */
  private ColumnDraft unused(ColumnDraft taken) {
    ColumnDraft column = taken;
    while (column.event == number) {
      if (size > Schema.MAX_FIELDS) {
        throw Refusal.tooManyColumns(null);
      }
      column = keys.column(taken.name + "_" + (++taken.repeats + 1));
    }
    return column;
  }

  private String text(Member member) {
    if (isPlain(member)) {
      return tokens.ascii(member.start, member.end);
    }
    String text = Texts.decode(tokens.text, member.start, member.end);
    return member.token == Token.ENCODED ? Texts.unescape(text) : text;
  }

  private static double real(String text) {
    return Double.parseDouble(text.replace("nan", "NaN").replace("inf", "Infinity"));
  }
}
