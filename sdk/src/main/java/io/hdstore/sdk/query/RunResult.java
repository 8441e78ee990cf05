package io.hdstore.sdk.query;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's rows, which are asked for at the first use. Any failure ends the run. */
final class RunResult implements Result {
  private final Run run;
  private final Function<Run, Result> start;
  private final LongAdder rowsRead;
  private @Nullable Result result;
  private volatile boolean exhausted;

  RunResult(Run run, Function<Run, Result> start, LongAdder rowsRead) {
    this.run = run;
    this.start = start;
    this.rowsRead = rowsRead;
  }

  @Override
  public String command() {
    return started().command();
  }

  @Override
  public List<ResultColumn> columns() {
    return started().columns();
  }

  @Override
  public List<String> notices() {
    return started().notices();
  }

  @Override
  public ScanStats stats() {
    return started().stats();
  }

  @Override
  public @Nullable Rows next() {
    if (exhausted) {
      return null;
    }
    Result source = started();
    Rows rows =
        guarded(
                () -> {
                  run.lifecycle().checkRunning();
                  Optional<Rows> next = Optional.ofNullable(source.next());
                  run.lifecycle().checkRunning();
                  return next;
                })
            .orElse(null);
    exhausted = rows == null;
    rowsRead.add(rows == null ? 0 : rows.size());
    return rows;
  }

  boolean isExhausted() {
    return exhausted;
  }

  @Override
  public void close() {
    if (result != null) {
      result.close();
    }
  }

  Result started() {
    if (result == null) {
      result =
          guarded(
              () -> {
                run.start();
                return start.apply(run);
              });
    }
    return result;
  }

  <T> T guarded(Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException failure) {
      throw run.fail(failure);
    }
  }
}
