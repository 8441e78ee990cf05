package io.hdstore.benchmarks.report;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.workload.Query;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.Map;

/** Query times as bars on a logarithmic axis, in SVG. */
final class Chart {
  private static final Map<String, String> COLOURS =
      Map.of(Engine.HDSTORE, "#0b6bcb", Engine.DUCKDB, "#e0a100", Engine.QUESTDB, "#9aa3ad");
  private static final int WIDTH = 820;
  private static final int LEFT = 150;
  private static final int PLOT = 570;
  private static final int TOP = 58;
  private static final int BAR = 10;

  private final QueryTimes times;
  private final int firstDecade;
  private final int lastDecade;
  private final int rowHeight;
  private final int bottom;
  private final StringBuilder svg = new StringBuilder();

  Chart(QueryTimes times) {
    this.times = times;
    DoubleSummaryStatistics decades =
        times.millis().values().stream()
            .flatMap(byQuery -> byQuery.values().stream())
            .mapToDouble(Math::log10)
            .summaryStatistics();
    firstDecade = (int) Math.floor(decades.getMin() - 0.1);
    lastDecade = (int) Math.ceil(decades.getMax());
    rowHeight = BAR * (times.millis().size() + 1);
    bottom = TOP + rowHeight * times.queries().size();
  }

  String svg() {
    element(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12' fill='#222'>"
            .formatted(WIDTH, bottom + 44));
    element("<rect width='100%' height='100%' fill='#fff'/>");
    legend();
    axis();
    for (int i = 0; i < times.queries().size(); i++) {
      row(times.queries().get(i), TOP + i * rowHeight);
    }
    element("</svg>");
    return svg.toString();
  }

  private void legend() {
    int x = LEFT;
    for (String engine : times.millis().keySet()) {
      bar(x, 16, BAR, engine);
      text(x + 16, 25, "start", 12, engine);
      x += 100;
    }
    text(WIDTH - 14, TOP - 10, "end", 12, "Speed-up");
  }

  private void axis() {
    for (int decade = firstDecade; decade <= lastDecade; decade++) {
      int x = LEFT + length(Math.pow(10, decade));
      element("<path d='M%d %dV%d' stroke='#e2e5e9'/>".formatted(x, TOP - 6, bottom));
      text(x, bottom + 14, "middle", 12, BigDecimal.ONE.scaleByPowerOfTen(decade).toPlainString());
    }
    text(
        LEFT + PLOT / 2,
        bottom + 34,
        "middle",
        12,
        "Median milliseconds on a logarithmic scale; shorter is faster");
  }

  private void row(Query query, int top) {
    int middle = top + rowHeight / 2 - 1;
    text(LEFT - 10, middle, "end", 12, query.name());
    text(WIDTH - 14, middle, "end", 12, Table.ratio(times.speedUp(query)));
    int y = top;
    for (String engine : times.millis().keySet()) {
      double millis = times.millis(engine, query);
      bar(LEFT, y, length(millis), engine);
      text(LEFT + length(millis) + 4, y + BAR - 2, "start", 9, Table.number(millis));
      y += BAR;
    }
  }

  private int length(double millis) {
    return (int) Math.round(PLOT * (Math.log10(millis) - firstDecade) / (lastDecade - firstDecade));
  }

  private void bar(int x, int y, int width, String engine) {
    element(
        "<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>"
            .formatted(x, y, width, BAR - 1, COLOURS.get(engine)));
  }

  private void text(int x, int y, String anchor, int size, String text) {
    element(
        "<text x='%d' y='%d' text-anchor='%s' font-size='%d'>%s</text>"
            .formatted(x, y, anchor, size, text));
  }

  private void element(String element) {
    svg.append(element).append('\n');
  }
}
