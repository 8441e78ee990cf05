package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Notation;
import io.hdstore.application.load.Refusal;
import io.hdstore.domain.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The line that names a table's columns, and what it shows of the file.
 *
 * @param names the cells up to the last that is not empty
 * @param allQuoted whether every name is quoted, so that quotes say nothing about a cell
 * @param titleLine the first line above it that is not empty, or 0
 * @param end the offset of the line after it
 */
record CsvHeader(
    char separator,
    List<String> names,
    boolean allQuoted,
    long titleLine,
    long line,
    long nextLine,
    int end) {
  private static final int RECORDS_TO_SEE = 50;
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("\"?sep=([\\t !#-~])\"?[,;\\t ]*(\\r\\n?|\\n)", Pattern.CASE_INSENSITIVE);

  /** A date, a time, an IPv4 address or a Unix time: never a column's name. */
  private static final Pattern VALUE = Pattern.compile("\\d+[-/.:]\\d+[-/.:]\\d|\\d{9}");

  /**
   * The header is the line, and its separator the one, that give the most names.
   *
   * @param head the start of the file
   * @param whole whether that is all of it
   * @param usual the separator to take if no other does better
   */
  static CsvHeader find(byte[] head, boolean whole, char usual) {
    Matcher stated = SEPARATOR_LINE.matcher(new String(head, StandardCharsets.ISO_8859_1));
    boolean isStated = stated.lookingAt();
    CsvHeader best = null;
    List<CsvHeader> above = List.of();
    double bestScore = -1;
    for (char separator : (isStated ? stated.group(1) : usual + ",;\t| ").toCharArray()) {
      byte[] data = Arrays.copyOf(head, head.length + CsvCursor.SLACK);
      int start = isStated ? stated.end() : 0;
      List<CsvHeader> lines =
          lines(
              new CsvCursor(data, start, head.length, whole, separator, isStated ? 2 : 1),
              separator);
      for (int i = 0; i < lines.size(); i++) {
        double score = lines.get(i).score(lines.subList(i + 1, lines.size()));
        if (score > bestScore) {
          bestScore = score;
          best = lines.get(i);
          above = lines.subList(0, i);
        }
      }
    }
    if (best == null) {
      throw new Refusal(null, "it has no line that names the columns");
    }
    return best.checked(above);
  }

  /** The first records that are not empty, each read as if it were the header. */
  private static List<CsvHeader> lines(CsvCursor cursor, char separator) {
    List<CsvHeader> lines = new ArrayList<>();
    for (long line = cursor.line();
        lines.size() < RECORDS_TO_SEE && advance(cursor);
        line = cursor.line()) {
      List<String> cells = new ArrayList<>();
      for (int cell = 0, filled = cursor.filledCount(); cell < filled; cell++) {
        cells.add(cursor.text(cell).strip());
      }
      if (!cells.isEmpty()) {
        boolean allQuoted = cursor.quotedCount() >= cells.size();
        lines.add(
            new CsvHeader(separator, cells, allQuoted, 0, line, cursor.line(), cursor.position()));
      }
    }
    return lines;
  }

  /** A fault may come of trying the wrong separator. If it is real, reading will meet it again. */
  private static boolean advance(CsvCursor cursor) {
    try {
      return cursor.next();
    } catch (Refusal fault) {
      return false;
    }
  }

  /** How many words it has, but no more than the lines below have cells, which a title may. */
  private double score(List<CsvHeader> below) {
    if (names.stream().anyMatch(name -> VALUE.matcher(name).lookingAt())) {
      return 0;
    }
    long words =
        names.stream().filter(name -> name.codePoints().anyMatch(Character::isLetter)).count();
    long cells = below.stream().mapToLong(next -> next.names.size()).max().orElse(words);
    long score = Math.min(words, cells);
    // Titles and names hold spaces too, so spaces only ever win over a table of one column.
    return separator == ' ' ? Math.min(score / 2.0, 1.5) : (double) score;
  }

  private long filled() {
    return names.stream().filter(name -> !name.isEmpty()).count();
  }

  private CsvHeader checked(List<CsvHeader> above) {
    if (names.stream().anyMatch(name -> name.contains("\ufffd") || name.contains("\0"))) {
      throw new Refusal(Refusals.line(line), "it is not UTF-8 text; save it as CSV in UTF-8");
    }
    if (names.size() > Schema.MAX_FIELDS) {
      throw Refusal.tooManyColumns(Refusals.line(line));
    }
    long first = above.isEmpty() ? line : above.getFirst().line;
    if (score(List.of()) == 0 || above.stream().anyMatch(title -> title.filled() >= filled())) {
      throw new Refusal(
          Refusals.line(first),
          "it holds values, and a line that names the columns must come first");
    }
    return new CsvHeader(
        separator, names, allQuoted, above.isEmpty() ? 0 : first, line, nextLine, end);
  }

  Notation.Text notation() {
    return switch (separator) {
      case ',' -> Notation.Text.COMMA_CELL;
      case ';' -> Notation.Text.SEMICOLON_CELL;
      default -> Notation.Text.CELL;
    };
  }
}
