package io.hdstore.bootstrap.console;

import io.hdstore.interchange.answer.TerminalText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows of text, laid out to fit a width. Control characters become escapes. */
public final class Grid {
  public static final int ANY_WIDTH = Integer.MAX_VALUE;
  private static final String GAP = " | ";
  private static final int NARROWEST_TEXT = 20;
  private static final int MAX_CELL = 4000;

  private final List<Heading> headings;
  private final List<List<String>> rows = new ArrayList<>();

  public enum Content {
    NUMBER,
    /** Kept on one line of a table, as an address or a time is. */
    WORD,
    TEXT
  }

  public record Heading(String name, Content content) {}

  public Grid(List<Heading> headings) {
    this.headings =
        headings.stream().map(each -> new Heading(shown(each.name()), each.content())).toList();
  }

  /** A grid whose columns all hold text. */
  public static Grid of(String... names) {
    return new Grid(Arrays.stream(names).map(name -> new Heading(name, Content.TEXT)).toList());
  }

  public void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(cell -> shown(cell.toString())).toList());
  }

  public int size() {
    return rows.size();
  }

  /** A table, with long text wrapped, or the records if no table fits. */
  public String table(int width) {
    int[] widths = IntStream.range(0, headings.size()).map(this::naturalWidth).toArray();
    if (!narrow(widths, width - GAP.length() * (widths.length - 1))) {
      return records(width);
    }
    StringJoiner lines = new StringJoiner("\n");
    addRow(names(), widths, lines);
    lines.add(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-")));
    rows.forEach(row -> addRow(row, widths, lines));
    return lines.toString();
  }

  /** A block for each row, with a line for each column. */
  public String records(int width) {
    if (rows.isEmpty()) {
      return String.join("\n", wrap(String.join(", ", names()), width));
    }
    int longestName = names().stream().mapToInt(TerminalText::width).max().orElse(0);
    int nameWidth = Math.min(longestName, (width - GAP.length()) / 2);
    int[] widths = {nameWidth, Math.min(width - GAP.length() - nameWidth, MAX_CELL)};
    Grid pairs = Grid.of("", "");
    StringJoiner lines = new StringJoiner("\n");
    for (int row = 0; row < rows.size(); row++) {
      lines.add("-[ " + (row + 1) + " ]-");
      for (int i = 0; i < headings.size(); i++) {
        pairs.addRow(List.of(headings.get(i).name(), rows.get(row).get(i)), widths, lines);
      }
    }
    return lines.toString();
  }

  /** Lowers the widest columns of text together, and returns whether all then fit the room. */
  private boolean narrow(int[] widths, int room) {
    int limit = Math.min(room, Arrays.stream(widths).max().orElse(0));
    for (; limit >= NARROWEST_TEXT; limit--) {
      for (int i = 0; i < widths.length; i++) {
        if (headings.get(i).content() == Content.TEXT) {
          widths[i] = Math.min(widths[i], limit);
        }
      }
      if (Arrays.stream(widths).sum() <= room) {
        break;
      }
    }
    return Arrays.stream(widths).sum() <= room;
  }

  private List<String> names() {
    return headings.stream().map(Heading::name).toList();
  }

  private int naturalWidth(int column) {
    return rows.stream()
        .mapToInt(row -> TerminalText.width(row.get(column)))
        .reduce(TerminalText.width(headings.get(column).name()), Math::max);
  }

  private void addRow(List<String> cells, int[] widths, StringJoiner lines) {
    List<List<String>> wrapped =
        IntStream.range(0, widths.length).mapToObj(i -> wrap(cells.get(i), widths[i])).toList();
    int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
    for (int line = 0; line < height; line++) {
      StringJoiner parts = new StringJoiner(GAP);
      for (int i = 0; i < widths.length; i++) {
        String part = line < wrapped.get(i).size() ? wrapped.get(i).get(line) : "";
        String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(part)));
        parts.add(headings.get(i).content() == Content.NUMBER ? padding + part : part + padding);
      }
      lines.add(parts.toString().stripTrailing());
    }
  }

  /** Breaks after a space where there is one, and otherwise between characters. */
  private static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    int used = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int cells = TerminalText.width(Character.toString(text.codePointAt(i)));
      while (used + cells > width && i > start) {
        int space = text.substring(start, i).lastIndexOf(' ');
        int end = space > 0 ? start + space + 1 : i;
        lines.add(text.substring(start, end));
        start = end;
        used = TerminalText.width(text.substring(start, i));
      }
      used += cells;
    }
    lines.add(text.substring(start));
    return lines;
  }

  private static String shown(String text) {
    int length = text.codePointCount(0, text.length());
    return TerminalText.escape(
        length <= MAX_CELL
            ? text
            : text.substring(0, text.offsetByCodePoints(0, MAX_CELL))
                + "… (%d more characters)".formatted(length - MAX_CELL));
  }
}
