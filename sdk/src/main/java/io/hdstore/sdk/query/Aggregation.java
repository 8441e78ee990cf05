package io.hdstore.sdk.query;

import io.hdstore.application.sql.Quote;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Groups and their measures, for a program that has column names and would rather not write SQL.
 * The result has the keys and then the measures, named as {@code count} and {@code sum_bytes}.
 */
public final class Aggregation {
  private final List<String> keys;
  private final List<String> measures;
  private final String ending;

  private Aggregation(List<String> keys, List<String> measures, String ending) {
    this.keys = keys;
    this.measures = measures;
    this.ending = ending;
  }

  /** With no keys there is one group, even of no rows. */
  public static Aggregation by(String... keys) {
    return new Aggregation(Stream.of(keys).map(Quote::name).toList(), List.of(), "");
  }

  public Aggregation count() {
    return with("count(*)", "count");
  }

  public Aggregation countDistinct(String column) {
    return with("count(DISTINCT " + Quote.name(column) + ")", "distinct_" + column);
  }

  public Aggregation sum(String column) {
    return of("sum", column);
  }

  public Aggregation min(String column) {
    return of("min", column);
  }

  public Aggregation max(String column) {
    return of("max", column);
  }

  public Aggregation avg(String column) {
    return of("avg", column);
  }

  /** Keeps the groups with the greatest values of a result column, greatest first. */
  public Aggregation top(int groups, String column) {
    return new Aggregation(
        keys, measures, " ORDER BY " + Quote.name(column) + " DESC LIMIT " + groups);
  }

  String toSql(String table) {
    return "SELECT "
        + Stream.concat(keys.stream(), measures.stream()).collect(Collectors.joining(", "))
        + " FROM "
        + Quote.name(table)
        + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys))
        + ending;
  }

  private Aggregation of(String function, String column) {
    return with(function + "(" + Quote.name(column) + ")", function + "_" + column);
  }

  private Aggregation with(String call, String name) {
    return new Aggregation(
        keys,
        Stream.concat(measures.stream(), Stream.of(call + " AS " + Quote.name(name))).toList(),
        ending);
  }
}
