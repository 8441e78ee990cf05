package io.hdstore.application.traffic;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One request's questions, used by one thread at a time. Failures are {@link HdException}s. */
public final class TrafficSession implements AutoCloseable {
  public static final int MAX_GROUPS = 10_000;

  private final Proxy proxy;
  private final Identity identity;
  private final Runner runner;

  /**
   * The records that share a key.
   *
   * @param key a value for each dimension, as a {@link Condition} takes it
   * @param sums one for each measure that was asked for
   */
  public record Group(List<@Nullable String> key, List<BigDecimal> sums) {}

  /** What two addresses sent each other. {@code a} is the lower one. */
  public record Conversation(String a, String b, BigDecimal aToB, BigDecimal bToA) {
    public BigDecimal total() {
      return aToB.add(bToA);
    }
  }

  /**
   * @param window the least that holds every record, if there is any
   */
  public record Extent(Optional<Window> window, long records) {}

  TrafficSession(Proxy proxy, Identity identity, Runner runner) {
    this.proxy = proxy;
    this.identity = identity;
    this.runner = runner;
  }

  /** The datasets that have a time index. */
  public List<TimedDataset> datasets() {
    return proxy.datasets(identity).stream()
        .filter(schema -> schema.timeField() != null)
        .map(TimedDataset::new)
        .toList();
  }

  public TimedDataset dataset(String id) {
    return new TimedDataset(proxy.dataset(identity, id).orElseThrow(() -> Schema.unknown(id)));
  }

  public Extent extent(TimedDataset dataset) {
    String time = Quote.name(dataset.timeField());
    String text =
        "SELECT min(%s), max(%s), count(*) FROM %s".formatted(time, time, dataset.table());
    return runner
        .run(
            text,
            List.of(),
            row -> {
              long records = row.number(2).longValueExact();
              return new Extent(
                  records == 0
                      ? Optional.empty()
                      : Optional.of(dataset.spanning(row.number(0), row.number(1))),
                  records);
            })
        .getFirst();
  }

  public long count(Schema dataset) {
    String text = "SELECT count(*) FROM " + Quote.name(dataset.id());
    return runner.run(text, List.of(), row -> row.number(0).longValueExact()).getFirst();
  }

  /** Runs a statement of the door's own, and hands over each run of its rows. */
  public void read(
      String statement,
      List<SqlSession.Parameter> parameters,
      BiConsumer<List<ResultColumn>, Rows> reader) {
    runner.read(statement, parameters, reader);
  }

  /** The sum of each measure. */
  public List<BigDecimal> totals(Selection selection, List<Measure> measures) {
    Statement statement = new Statement(selection);
    String text = "SELECT %s %s".formatted(Measure.list(measures), statement.source());
    return runner.run(text, statement.parameters(), row -> row.sums(0, measures)).getFirst();
  }

  /** The groups with the greatest sums of the first measure. Ties are in the order of the keys. */
  public List<Group> top(
      Selection selection, List<Dimension> by, List<Measure> measures, int limit) {
    Traffic.requireWithin("The number of dimensions", by.size(), Dimension.MAX_PER_KEY);
    Traffic.requireWithin("The number of groups", limit, MAX_GROUPS);
    Statement statement = new Statement(selection);
    String keys = Statement.positions(by.size());
    String text =
        "SELECT %s, %s %s GROUP BY %s ORDER BY %s DESC, %s LIMIT %s"
            .formatted(
                Dimension.list(by),
                Measure.list(measures),
                statement.source(),
                keys,
                by.size() + 1,
                keys,
                limit);
    return runner.run(
        text,
        statement.parameters(),
        row -> new Group(row.key(0, by), row.sums(by.size(), measures)));
  }

  /** The pairs of addresses with the greatest sums, both directions together. */
  public List<Conversation> conversations(Selection selection, Measure measure, int limit) {
    Traffic.requireWithin("The number of conversations", limit, MAX_GROUPS);
    return new Conversations(this, runner, selection, measure).top(limit);
  }

  /**
   * @param by no dimension gives one series of everything
   * @param top how many groups get a series of their own
   * @param step the seconds in a bucket, or null for a round number that suits a chart
   */
  public TimeSeries timeSeries(
      Selection selection, Measure measure, List<Dimension> by, int top, @Nullable Integer step) {
    Buckets buckets = Buckets.of(selection, step);
    Traffic.requireWithin("The number of series", top, TimeSeries.MAX_SERIES);
    Traffic.requireWithin(
        "The number of buckets times series",
        (long) buckets.count() * (by.isEmpty() ? 1 : top),
        TimeSeries.MAX_POINTS);
    SeriesQuery query = new SeriesQuery(runner, selection, measure, buckets);
    return by.isEmpty()
        ? query.whole()
        : query.split(by, top(selection, by, List.of(measure), top), top);
  }

  /** The {@link TimeSeries.Series#percentile} of everything, in buckets of {@code step} seconds. */
  public @Nullable Double percentile(
      Selection selection, Measure measure, double percent, int step) {
    TimeSeries.requirePercent(percent);
    return timeSeries(selection, measure, List.of(), 1, step).all().percentile(percent);
  }

  /** What the user should know about the answers so far. */
  public List<String> notices() {
    return runner.notices();
  }

  /** The sum over the statements so far. */
  public ScanStats stats() {
    return runner.stats();
  }

  @Override
  public void close() {
    runner.close();
  }
}
