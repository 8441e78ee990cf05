package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A prepared scan, as a table that can be read any number of times. */
public final class ScanFeed implements Feed, AutoCloseable {
  private final Function<Scan, PreparedScan> nodes;
  private final Scan.Output output;
  private final List<ScanColumn> columns;
  private final List<Remainder> remainder;
  private Scan scan;
  private PreparedScan prepared;
  private @Nullable Resumed started;
  private boolean opened;

  ScanFeed(
      Function<Scan, PreparedScan> nodes,
      Scan scan,
      List<ScanColumn> columns,
      List<Remainder> remainder) {
    this.nodes = nodes;
    this.scan = scan;
    this.output = scan.output();
    this.columns = columns;
    this.remainder = remainder;
    this.prepared = nodes.apply(scan);
  }

  /** A scan that groups or sorts may yet be declined at its first rows, so this reads them. */
  synchronized void ruleOutDecline() {
    if (scan.output() instanceof Scan.Projection && scan.order().isEmpty()) {
      return;
    }
    RowStream stream = prepared.open();
    try {
      started = new Resumed(stream);
    } finally {
      if (started == null) {
        stream.close();
      }
    }
  }

  /** Reads a started scan whole, to test some columns. One that will not be read passes. */
  synchronized boolean everyValue(List<Integer> tested, Predicate<@Nullable Value> test) {
    List<Kind> kinds = output.kinds();
    for (Rows rows : started == null || tested.isEmpty() ? List.<Rows>of() : started.readAll()) {
      for (int column : tested) {
        for (int row = 0; row < rows.size(); row++) {
          if (!test.test(Columns.value(rows.column(column), kinds.get(column), row))) {
            return false;
          }
        }
      }
    }
    return true;
  }

  @Override
  public List<ResultColumn> columns() {
    return columns.stream().map(column -> new ResultColumn(column.name(), column.type())).toList();
  }

  @Override
  public synchronized long rowBound() {
    return started != null && started.isEmpty ? 0 : prepared.rowBound();
  }

  @Override
  public boolean isUnbounded(int column) {
    return output.kinds().get(column) == Kind.BYTES || columns.get(column).type().element() != null;
  }

  @Override
  public synchronized RowStream open(List<Integer> wanted) {
    List<Integer> picks = wanted;
    if (scan.output() instanceof Scan.Projection && scan.order().isEmpty()) {
      picks = narrowTo(wanted);
    }
    RowStream stream = started == null ? prepared.open() : started;
    started = null;
    opened = true;
    return new Picked(stream, picks, wanted.stream().map(columns::get).toList());
  }

  /** What datasets have been asked for. */
  synchronized List<UnionScan.Part> parts() {
    return prepared instanceof UnionScan union
        ? union.parts()
        : List.of(new UnionScan.Part(scan, prepared));
  }

  List<Remainder> remainder() {
    return remainder;
  }

  @Override
  public synchronized void close() {
    if (started != null) {
      started.close();
      started = null;
    }
  }

  /**
   * DuckDB may need fewer columns than the syntax showed, as under a {@code *} in a subquery.
   * Returns where the wanted ones are in the scan from now on.
   */
  private List<Integer> narrowTo(List<Integer> wanted) {
    List<Field> have = ((Scan.Projection) scan.output()).fields();
    List<Field> need = new ArrayList<>(wanted.size());
    for (int column : wanted) {
      need.add(((Scan.Projection) output).fields().get(column));
    }
    Set<Field> distinct = new LinkedHashSet<>(need);
    if (!have.containsAll(distinct) || (!opened && distinct.size() < have.size())) {
      have = List.copyOf(distinct);
      scan =
          new Scan(
              scan.dataset(), scan.filter(), new Scan.Projection(have), List.of(), scan.limit());
      prepared = nodes.apply(scan);
    }
    return need.stream().map(have::indexOf).toList();
  }

  /** A stream whose first rows have been read already. */
  private static final class Resumed implements RowStream {
    private final Queue<Rows> read = new ConcurrentLinkedQueue<>();
    private final RowStream rest;
    private final boolean isEmpty;
    private volatile boolean ended;

    Resumed(RowStream stream) {
      this.rest = stream;
      this.isEmpty = !readMore();
    }

    List<Rows> readAll() {
      while (!ended) {
        var _ = readMore();
      }
      return List.copyOf(read);
    }

    private boolean readMore() {
      Rows rows = rest.next();
      ended = rows == null;
      return rows != null && read.add(rows);
    }

    @Override
    public @Nullable Rows next() {
      Rows rows = read.poll();
      return rows != null || ended ? rows : rest.next();
    }

    @Override
    public void close() {
      rest.close();
    }
  }

  private record Picked(RowStream source, List<Integer> picks, List<ScanColumn> columns)
      implements RowStream {
    @Override
    public @Nullable Rows next() {
      try {
        Rows rows = source.next();
        if (rows == null) {
          return null;
        }
        List<Column> shown = new ArrayList<>(picks.size());
        for (int pick : picks) {
          shown.add(columns.get(shown.size()).show(rows.column(pick)));
        }
        return new Rows(rows.size(), shown);
      } catch (ScanDeclined declined) {
        throw new HdException(
            ErrorCode.OUT_OF_MEMORY,
            "The query has too little memory to read a scan again",
            declined);
      }
    }

    @Override
    public void close() {
      source.close();
    }
  }
}
