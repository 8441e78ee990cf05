package io.hdstore.benchmarks.soak;

import java.time.Instant;
import java.util.List;
import java.util.Random;

/**
 * What the clients ask. No two statements have the same text, so that a cache by text would grow.
 */
final class Statements {
  /** The rows of a long result, which are more than the sockets on its way can hold. */
  static final int LONG_RESULT = 60_000;

  /** Each counts the ways in which one snapshot contradicts itself, so its answer is 0. */
  private static final List<String> CHECKS =
      List.of(
          "SELECT count(*) FROM (SELECT serial FROM events GROUP BY 1 HAVING count(*) <> "
              + Writers.RECORDS
              + ")",
          "SELECT (SELECT count(*) FROM ipflow) - (SELECT sum(n)::BIGINT FROM (SELECT count(*) AS n"
              + " FROM ipflow GROUP BY proto))",
          "SELECT count(*) - count(DISTINCT (serial, item)) FROM events WHERE amount = {n}",
          "SELECT count(*) FILTER (port_dst = {n}) - (SELECT count(*) FROM ipflow WHERE port_dst ="
              + " {n}) FROM ipflow");

  private static final List<String> QUESTIONS =
      List.of(
          "SELECT * FROM ipflow WHERE port_src = 50000 + {n} ORDER BY timestamp DESC LIMIT 20",
          "SELECT * FROM ipflow WHERE ip_src = '10.0.0.{n}' LIMIT 100",
          "SELECT timestamp // 60, sum(bytes) FROM ipflow GROUP BY 1",
          "SELECT ip_src, sum(bytes) FROM ipflow WHERE {recent} GROUP BY 1 ORDER BY 2 DESC LIMIT"
              + " 10",
          "SELECT network(ip_dst, 24), count(DISTINCT port_dst) FROM ipflow WHERE {recent} GROUP BY"
              + " 1",
          "SELECT proto, median(bytes) FROM ipflow WHERE {recent} GROUP BY 1",
          "SELECT port_dst, count(*) FROM ipflow JOIN (SELECT DISTINCT item FROM events WHERE"
              + " amount = {n}) ON item = port_dst WHERE {recent} GROUP BY 1",
          "SELECT rank() OVER (PARTITION BY serial ORDER BY amount) FROM events WHERE {recent}",
          "SELECT * FROM exporters",
          "SELECT * FROM information_schema.columns");

  private static final List<String> LONG =
      List.of(
          "SELECT * FROM ipflow",
          "SELECT *, md5(bytes::VARCHAR) AS digest FROM ipflow",
          "SELECT * FROM ipflow WHERE {recent} OR port_src % 50 = 0 ORDER BY bytes",
          "SELECT *, repeat('x', 150) AS filler FROM (SELECT timestamp, ip_src, ip_dst, port_src,"
              + " port_dst, sum(bytes) FROM ipflow WHERE {recent} GROUP BY ALL)");

  private Statements() {}

  static String check(Random random) {
    return draw(CHECKS, random);
  }

  static String question(Random random) {
    return "SELECT count(*) FROM (SELECT q::VARCHAR AS line FROM (%s\n) q) WHERE line <> ''"
        .formatted(draw(QUESTIONS, random));
  }

  /** One that fails as it runs, with "on purpose". */
  static String failing(Random random) {
    return draw(List.of("SELECT count(error('on purpose ' || amount)) FROM events"), random);
  }

  static String longResult(Random random) {
    return longResult(random.nextInt(LONG.size()), random);
  }

  /** A long result with no limit. */
  static String export(Random random) {
    return draw(LONG, random);
  }

  /** Of one kind, so that it holds the same memory each time. */
  static String longResult(int kind, Random random) {
    return draw(List.of(LONG.get(kind)), random) + " LIMIT " + LONG_RESULT;
  }

  private static String draw(List<String> choices, Random random) {
    return "/* %x */ ".formatted(random.nextLong())
        + choices
            .get(random.nextInt(choices.size()))
            .replace("{n}", Integer.toString(random.nextInt(250)))
            .replace("{recent}", "timestamp > " + (Instant.now().getEpochSecond() - 25));
  }
}
