package io.hdstore.benchmarks.doors;

import io.hdstore.benchmarks.measure.Samples;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One question, as a door takes it and as SQL.
 *
 * @param statements with {@code $from} and {@code $to}. The last column of the last one is compared
 * @param values picks, from the door's answer, the numbers of that column
 */
record DoorQuestion(
    String door,
    String name,
    Request request,
    Function<JsonNode, List<JsonNode>> values,
    List<String> statements) {

  interface Request {
    Web.Timed send(Web web, Span span) throws Exception;
  }

  /** Asks both ways, adds the times, and fails if the answers differ. */
  void ask(Web web, Span span, Samples sqlTimes, Samples doorTimes) throws Exception {
    List<Web.Timed> results = new ArrayList<>();
    for (String statement : statements) {
      results.add(web.sql(span.fill(statement)));
    }
    sqlTimes.add(results.stream().mapToDouble(Web.Timed::millis).sum());
    Web.Timed reply = request.send(web, span);
    doorTimes.add(reply.millis());
    Stream<JsonNode> expected =
        results.getLast().answer().get("rows").valueStream().map(row -> row.get(row.size() - 1));
    if (!numbers(expected).equals(numbers(values.apply(reply.answer()).stream()))) {
      throw new IllegalStateException(door + " and SQL differ on " + name + " for " + span);
    }
  }

  /** Without zeros, as SQL gives no row for an empty bucket. */
  private static List<BigDecimal> numbers(Stream<JsonNode> values) {
    return values
        .map(value -> new BigDecimal(value.asString()).stripTrailingZeros())
        .filter(number -> number.signum() != 0)
        .sorted()
        .toList();
  }
}
