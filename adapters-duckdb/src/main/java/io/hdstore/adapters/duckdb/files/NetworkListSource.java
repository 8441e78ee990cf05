package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Notation;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a list with no header: a network or an address on each line, and comments. */
final class NetworkListSource implements Source {
  private static final String COLUMN = "network";
  private static final int HEAD = 1 << 18;
  private static final int MAX_ROWS = 65_536;
  private static final int MAX_ENTRY = 100;
  private static final Pattern COMMENT = Pattern.compile("(#|(?<!\\S);).*");

  private final Input input;
  private final BufferedReader text;
  private long line;
  private boolean begun;
  private boolean ended;
  private boolean afterReturn;

  NetworkListSource(Input input) {
    this.input = input;
    this.text = new BufferedReader(new InputStreamReader(input.stream(), StandardCharsets.UTF_8));
  }

  /** Whether it begins with a network, or has nothing but comments. */
  static boolean recognizes(Input input) throws IOException {
    byte[] bytes = input.peek(HEAD);
    String head = new String(bytes, StandardCharsets.UTF_8);
    return head.lines()
        .map(line -> bare(COMMENT.matcher(line).replaceFirst("")))
        .filter(entry -> !entry.isEmpty())
        .findFirst()
        .map(entry -> Network.parse(entry).isPresent())
        .orElse(bytes.length < HEAD && head.strip().matches("(?s)(#|; ).*"));
  }

  @Override
  public @Nullable SourceRows next() {
    ColumnBuilder entries = new ColumnBuilder(Kind.BYTES, 1024);
    List<Long> lines = new ArrayList<>();
    while (!ended && lines.size() < MAX_ROWS) {
      String entry = nextEntry();
      if (!entry.isEmpty()) {
        entries.add(Value.of(entry));
        lines.add(line);
      }
    }
    if (begun && lines.isEmpty()) {
      return null;
    }
    begun = true;
    return new SourceRows(
        lines.size(),
        List.of(new SourceColumn(COLUMN, Notation.Text.NETWORK, entries.build())),
        row -> Refusals.line(lines.get(row)),
        null);
  }

  @Override
  public double fraction() {
    return input.fraction();
  }

  @Override
  public void close() {
    input.close();
  }

  /** Without the quotes and the empty cells that a spreadsheet adds. */
  private static String bare(String entry) {
    int end = entry.length();
    while (end > 0 && (entry.charAt(end - 1) <= ' ' || ",;".indexOf(entry.charAt(end - 1)) >= 0)) {
      end--;
    }
    String cell = entry.substring(0, end).strip();
    return cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"")
        ? cell.substring(1, cell.length() - 1)
        : cell;
  }

  /** The next line up to its comment. Of one that is too long for a network it keeps the start. */
  private String nextEntry() {
    line++;
    StringBuilder entry = new StringBuilder();
    boolean inComment = false;
    try {
      int next = text.read();
      next = afterReturn && next == '\n' ? text.read() : next;
      for (; next >= 0 && next != '\n' && next != '\r'; next = text.read()) {
        inComment |=
            next == '#'
                || (next == ';' && (entry.isEmpty() || entry.charAt(entry.length() - 1) <= ' '));
        if (!inComment
            && (entry.length() < MAX_ENTRY || (entry.length() == MAX_ENTRY && next > ' '))) {
          entry.append(entry.isEmpty() && next <= ' ' ? "" : Character.toString(next));
        }
      }
      afterReturn = next == '\r';
      ended = next < 0;
      return bare(entry.toString());
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }
}
