package io.hdstore.application.lookup;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.application.write.Write;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** A write of a lookup table's shown fields, whose commit takes the place of all earlier ones. */
public final class Replacement implements Write {
  /** A version counts loads above these bits, which are random so that two at once stay apart. */
  private static final int RANDOM_BITS = 31;

  private static final long MEMORY_BUDGET = 16 << 20;

  private final Proxy proxy;
  private final Identity identity;
  private final Schema table;
  private final long previous;
  private final long version;
  private final Write write;

  public Replacement(Proxy proxy, Caller caller, Identity identity, Schema table) {
    this.proxy = proxy;
    this.identity = identity;
    this.table = table;
    this.previous =
        proxy
            .dataset(identity, table.id())
            .map(stored -> newestVersion(caller, identity, stored))
            .orElse(0L);
    this.version =
        (((previous >> RANDOM_BITS) + 1) << RANDOM_BITS)
            + ThreadLocalRandom.current().nextLong(1L << RANDOM_BITS);
    this.write = proxy.beginWrite(identity, table, null);
  }

  @Override
  public Optional<Receipt> earlierReceipt() {
    return Optional.empty();
  }

  @Override
  public void append(Rows rows) {
    write.append(withVersion(rows));
  }

  @Override
  public void append(BatchId batch, Rows rows) {
    write.append(batch, withVersion(rows));
  }

  @Override
  public Receipt commit() {
    Receipt receipt = write.commit();
    if (receipt.records() == 0) {
      // An empty version leaves no trace, so only this makes the table empty.
      deleteBefore(version);
      return receipt;
    }
    try {
      // A statement in a cluster may miss the new version on one node, so the last one stays.
      deleteBefore(previous);
    } catch (HdException failure) {
      System.getLogger(Replacement.class.getName())
          .log(
              System.Logger.Level.INFO,
              "Old versions of " + table.id() + " stay until its next load",
              failure);
    }
    return receipt;
  }

  @Override
  public void close() {
    write.close();
  }

  private void deleteBefore(long kept) {
    if (previous > 0) {
      Range older = Range.below(Value.of(kept), false);
      proxy.change(
          identity, new DatasetChange.DeleteRange(table.id(), Schema.VERSION.name(), older));
    }
  }

  private Rows withVersion(Rows rows) {
    long[] versions = new long[rows.size()];
    Arrays.fill(versions, version);
    List<Column> columns = new ArrayList<>(rows.columns());
    columns.add(table.fields().indexOf(Schema.VERSION), Column.Longs.of(versions));
    return new Rows(rows.size(), columns);
  }

  private static long newestVersion(Caller caller, Identity identity, Schema stored) {
    QueryLifecycle lifecycle = new QueryLifecycle();
    try (Query query =
        caller.beginQuery(identity, new QueryContext(lifecycle, MEMORY_BUDGET, true))) {
      return stored.isLookup() ? NewestVersions.newest(query, stored) : 0;
    } finally {
      lifecycle.complete();
    }
  }
}
