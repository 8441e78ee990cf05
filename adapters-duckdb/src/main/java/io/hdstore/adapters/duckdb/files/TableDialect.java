package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the tables of flow tools have beyond a header and records. It follows one file's lines. */
final class TableDialect {
  private static final Pattern AWS_ADDRESS = Pattern.compile("(pkt[-_])?(src|dst)addr");
  private static final Pattern AWS_RECORD =
      Pattern.compile("2 (\\d{12}|unknown) eni-\\S+( +\\S+){11}");
  private static final List<String> AWS_DEFAULT =
      List.of(
          "version account-id interface-id srcaddr dstaddr srcport dstport protocol packets bytes start end action log-status"
              .split(" "));
  private static final String ZEEK_FIELDS = "#fields";
  private static final Pattern NFDUMP_START = Pattern.compile("(?i)ts|firstSeen");
  private static final String NO_FLOWS = "No matching flows";

  private enum Tool {
    NONE,
    ZEEK,
    AWS,
    NFDUMP
  }

  private final Tool tool;
  private final CsvHeader header;
  private final int timeColumn;
  private int summaryLines;

  private TableDialect(Tool tool, CsvHeader header) {
    this.tool = tool;
    this.header = header;
    timeColumn =
        IntStream.range(0, header.names().size())
            .filter(cell -> NFDUMP_START.matcher(header.names().get(cell)).matches())
            .findFirst()
            .orElse(0);
  }

  /**
   * @param head the start of the file
   * @param whole whether that is all of it
   */
  static TableDialect of(byte[] head, boolean whole, char usualSeparator) {
    String text = new String(head, StandardCharsets.ISO_8859_1);
    int zeek = text.startsWith("#") ? text.indexOf(ZEEK_FIELDS + "\t") : -1;
    if (zeek >= 0) {
      String line = text.substring(zeek).lines().findFirst().orElseThrow();
      List<String> cells = List.of(line.strip().split("\t"));
      long number = text.substring(0, zeek).lines().count() + 1;
      return stated(Tool.ZEEK, '\t', cells.subList(1, cells.size()), number);
    }
    String first = text.lines().filter(line -> !line.isBlank()).findFirst().orElse("").strip();
    List<String> words = List.of(first.split(" +"));
    if (AWS_RECORD.matcher(first).matches()) {
      return stated(Tool.AWS, ' ', AWS_DEFAULT, 1);
    }
    if (words.contains("start") && words.stream().anyMatch(AWS_ADDRESS.asMatchPredicate())) {
      return stated(Tool.AWS, ' ', words, 1);
    }
    CsvHeader header = CsvHeader.find(head, whole, usualSeparator);
    boolean isNfdump =
        Stream.of("td", "sa", "ibyt")
                .allMatch(name -> header.names().stream().anyMatch(name::equalsIgnoreCase))
            || header.names().containsAll(List.of("firstSeen", "srcAddr"));
    return new TableDialect(isNfdump ? Tool.NFDUMP : Tool.NONE, header);
  }

  /** The same dialect, for another pass over the lines. */
  TableDialect fromTheStart() {
    return new TableDialect(tool, header);
  }

  CsvHeader header() {
    return header;
  }

  /** Whether the line that the cursor has just read, which is not empty, is a record. */
  boolean isRecord(CsvCursor cursor, long line) {
    return switch (tool) {
      case NONE -> true;
      case ZEEK -> {
        boolean isComment = cursor.startsWith('#');
        if (isComment) {
          refuseOtherFields(cursor, line);
        }
        yield !isComment;
      }
      case AWS -> {
        cursor.dropEmptyCells();
        yield !isHeader(cursor, 0);
      }
      case NFDUMP -> !isHeader(cursor, 0) && !isSummary(cursor);
    };
  }

  /** Logs that were joined repeat their headers, and the columns must stay as they were. */
  private void refuseOtherFields(CsvCursor cursor, long line) {
    if (cursor.text(0).equals(ZEEK_FIELDS) && !isHeader(cursor, 1)) {
      throw new Refusal(Refusals.line(line), "the fields change here; load each log on its own");
    }
  }

  private boolean isHeader(CsvCursor cursor, int firstCell) {
    List<String> names = header.names();
    return cursor.filledCount() == firstCell + names.size()
        && cursor.end(firstCell) - cursor.start(firstCell) == names.getFirst().length()
        && IntStream.range(0, names.size())
            .allMatch(cell -> cursor.text(firstCell + cell).equals(names.get(cell)));
  }

  /**
   * nfdump ends with a title, a header and a line of totals. They begin in its first column, which
   * a spreadsheet may have moved.
   */
  private boolean isSummary(CsvCursor cursor) {
    boolean isMoved =
        timeColumn < cursor.count() && cursor.end(timeColumn) > cursor.start(timeColumn);
    int cell = isMoved ? timeColumn : 0;
    if (summaryLines == 0 && cursor.end(cell) - cursor.start(cell) > NO_FLOWS.length()) {
      return false;
    }
    String text = cursor.text(cell);
    if (text.equals("Summary") || text.equals(NO_FLOWS)) {
      summaryLines = text.equals(NO_FLOWS) ? 0 : 2;
      return true;
    }
    boolean isSummary =
        summaryLines > 0
            && (cursor.count() < header.names().size() || text.matches("flows|[\\d,. ]*"));
    summaryLines = isSummary ? summaryLines - 1 : 0;
    return isSummary;
  }

  /** A header that is not consumed: reading starts at the top, and passes over it. */
  private static TableDialect stated(Tool tool, char separator, List<String> names, long line) {
    if (names.size() > Schema.MAX_FIELDS) {
      throw Refusal.tooManyColumns(Refusals.line(line));
    }
    return new TableDialect(tool, new CsvHeader(separator, names, false, 0, line, 1, 0));
  }
}
