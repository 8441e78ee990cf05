package io.hdstore.benchmarks.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A Markdown table whose first column is a label, and whose others are aligned right. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(List<String> headings) {
    rows.add(headings);
  }

  public Table(String... headings) {
    this(List.of(headings));
  }

  /** Three significant digits or a whole number, and nothing for NaN, which means not measured. */
  public static String number(double value) {
    if (Double.isNaN(value)) {
      return "";
    }
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
  }

  public static String ratio(double value) {
    return Double.isNaN(value) ? "" : number(value) + "x";
  }

  public void add(List<String> cells) {
    rows.add(cells);
  }

  public void add(String... cells) {
    add(List.of(cells));
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.getFirst().size()];
    Arrays.setAll(
        widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).reduce(3, Math::max));
    List<List<String>> lines = new ArrayList<>(rows);
    lines.add(
        1,
        IntStream.range(0, widths.length)
            .mapToObj(i -> "-".repeat(widths[i] - 1) + (i == 0 ? "-" : ":"))
            .toList());
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - line.get(i).length());
        text.append("| ")
            .append(i == 0 ? line.get(i) + padding : padding + line.get(i))
            .append(' ');
      }
      text.append("|\n");
    }
    return text.toString();
  }
}
