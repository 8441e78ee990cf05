package io.hdstore.bootstrap.command;

import io.hdstore.application.sql.Quote;
import io.hdstore.bootstrap.console.Grid;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.statistics.TimeScale;
import io.hdstore.interchange.answer.AnswerFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The sections that {@code hdstore stats} prints. Each is one statement, so policy holds. */
final class StatsReport {
  private static final JsonMapper JSON = new JsonMapper();

  private final Target target;
  private final String source;
  private final Streams streams;
  private boolean begun;
  private boolean readBlocks;

  /**
   * @param source a dataset and its WHERE clause
   */
  StatsReport(Target target, String source, Streams streams) {
    this.target = target;
    this.source = source;
    this.streams = streams;
  }

  boolean hasReadBlocks() {
    return readBlocks;
  }

  /** Returns whether the measure has any values. */
  boolean showOverall(Field measure) throws IOException {
    JsonNode answer =
        ask("SELECT approx_statistics(%s)::VARCHAR FROM %s".formatted(Quote.name(measure), source));
    JsonNode found = answer.at("/rows/0/0");
    if (found.isNull()) {
      show(measure.name() + " has no values", answer, List.of());
      return false;
    }
    JsonNode statistics = JSON.readTree(found.stringValue());
    show(
        measure.name(),
        answer,
        List.of(StatsGrids.overall(statistics), StatsGrids.log2Histogram(statistics)));
    return true;
  }

  void showBy(Field measure, Field by, int top) throws IOException {
    JsonNode answer =
        ask(
            """
            SELECT v::VARCHAR, s::VARCHAR, count(*) OVER ()
            FROM (SELECT %s AS v, approx_statistics(%s) AS s FROM %s GROUP BY 1)
            WHERE s IS NOT NULL ORDER BY (s->>'count')::BIGINT DESC, v LIMIT %d\
            """
                .formatted(Quote.name(by), Quote.name(measure), source, top));
    List<JsonNode> rows = answer.path("rows").valueStream().toList();
    long values = answer.at("/rows/0/2").asLong(0);
    String part =
        rows.size() < values
            ? ", the %d commonest of %d values".formatted(rows.size(), values)
            : "";
    Grid grid =
        StatsGrids.byValue(
            by.name(),
            rows.stream()
                .map(row -> row.get(0).isNull() ? "NULL" : row.get(0).stringValue())
                .toList(),
            rows.stream().map(row -> JSON.readTree(row.get(1).stringValue())).toList());
    show(measure.name() + " by " + by.name() + part, answer, List.of(grid));
  }

  void showTimeline(Field time) throws IOException {
    JsonNode answer =
        ask(
            "SELECT approx_time_histogram(%s)::VARCHAR FROM %s"
                .formatted(Quote.name(time), source));
    JsonNode found = answer.at("/rows/0/0");
    if (!found.isNull()) {
      Grid grid =
          StatsGrids.timeline(
              JSON.readTree(found.stringValue()), TimeScale.of(Expression.of(time)));
      show("Records over time", answer, List.of(grid));
    }
  }

  /** Notices would speak of statements that the user never wrote. */
  private JsonNode ask(String statement) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    target.query(statement, AnswerFormat.JSON, _ -> {}, out);
    return JSON.readTree(out.toByteArray());
  }

  /** Under a row filter a user is not told of blocks, and both counts are 0. */
  private void show(String title, JsonNode answer, List<Grid> grids) throws IOException {
    long stored = answer.at("/stats/summarized").asLong();
    long read = answer.at("/stats/scanned").asLong();
    readBlocks |= read > 0;
    String origin =
        stored + read == 0 ? "" : " (blocks: %d from statistics, %d read)".formatted(stored, read);
    streams.result((begun ? "\n" : "") + title + origin);
    begun = true;
    for (Grid grid : grids) {
      streams.result("\n" + grid.table(streams.width()));
    }
  }
}
