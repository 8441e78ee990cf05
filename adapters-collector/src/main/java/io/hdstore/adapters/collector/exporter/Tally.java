package io.hdstore.adapters.collector.exporter;

import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** What has been counted for one exporter since the start. Any thread may read it. */
public final class Tally {
  /** The clock skew of an exporter that has not shown its clock. */
  private static final long UNKNOWN = Long.MIN_VALUE;

  private static final List<ExporterCount> COUNTS = List.of(ExporterCount.values());

  private final Value.@Nullable Address address;
  private final AtomicLongArray totals = new AtomicLongArray(COUNTS.size());
  private final long[] reported = new long[COUNTS.size()];
  private volatile long lastSeenMs;
  private volatile long skewSeconds = UNKNOWN;
  private volatile long samplingRate;
  private volatile FlowField.@Nullable Format format;

  /**
   * @param address null for the tally of all senders that have none of their own
   */
  Tally(Value.@Nullable Address address) {
    this.address = address;
  }

  public Value.@Nullable Address address() {
    return address;
  }

  public long total(ExporterCount count) {
    return totals.get(count.position());
  }

  public long lastSeenMs() {
    return lastSeenMs;
  }

  public OptionalLong clockSkewSeconds() {
    long skew = skewSeconds;
    return skew == UNKNOWN ? OptionalLong.empty() : OptionalLong.of(skew);
  }

  void add(ExporterCount count, long amount) {
    totals.addAndGet(count.position(), amount);
  }

  void seen(long receivedMs) {
    lastSeenMs = receivedMs;
    add(ExporterCount.DATAGRAMS, 1);
  }

  void spoke(FlowField.Format latest) {
    format = latest;
  }

  /** Headers cut their time to whole seconds, so the difference is rounded up. */
  void clockShowed(long exportMs) {
    skewSeconds = Math.ceilDiv(exportMs - lastSeenMs, 1000);
  }

  void sampledAt(long rate) {
    samplingRate = rate;
  }

  /** Passes on the counts that no row of history has yet, since this tally is to be forgotten. */
  synchronized void retireInto(Tally heir) {
    COUNTS.forEach(count -> heir.add(count, takeNews(count)));
    heir.lastSeenMs = Math.max(heir.lastSeenMs, lastSeenMs);
  }

  /** Adds a row of history, if anything was counted since the last. */
  synchronized void report(List<ColumnBuilder> history) {
    long[] news = COUNTS.stream().mapToLong(this::takeNews).toArray();
    if (Arrays.stream(news).allMatch(amount -> amount == 0)) {
      return;
    }
    FlowField.Format spoken = format;
    OptionalLong skew = clockSkewSeconds();
    long rate = samplingRate;
    Iterator<ColumnBuilder> columns = history.iterator();
    columns.next().addLong(lastSeenMs / 1000);
    columns.next().add(address);
    columns.next().add(spoken == null ? null : Value.of((long) FlowField.code(spoken)));
    Arrays.stream(news).forEach(amount -> columns.next().addLong(amount));
    columns.next().add(skew.isEmpty() ? null : Value.of(skew.getAsLong()));
    columns.next().add(rate == 0 ? null : Value.of(rate));
  }

  private long takeNews(ExporterCount count) {
    int position = count.position();
    long news = totals.get(position) - reported[position];
    reported[position] += news;
    return news;
  }
}
