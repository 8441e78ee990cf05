package io.hdstore.adapters.web.health;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.application.write.Write;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the records that writes commit. */
final class MeteredProxy implements Proxy {
  private final Proxy proxy;
  private final Counter written;

  MeteredProxy(Proxy proxy, MeterRegistry registry) {
    this.proxy = proxy;
    written =
        Counter.builder("hdstore.records.written")
            .description("Records that were committed")
            .register(registry);
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return proxy.datasets(identity);
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    proxy.createDataset(identity, schema);
  }

  @Override
  public Query beginQuery(Identity identity, QueryContext context) {
    return proxy.beginQuery(identity, context);
  }

  @Override
  public Write beginWrite(Identity identity, Schema dataset, @Nullable String writeId) {
    Write write = proxy.beginWrite(identity, dataset, writeId);
    return new Write() {
      @Override
      public Optional<Receipt> earlierReceipt() {
        return write.earlierReceipt();
      }

      @Override
      public void append(Rows rows) {
        write.append(rows);
      }

      @Override
      public void append(BatchId batch, Rows rows) {
        write.append(batch, rows);
      }

      @Override
      public Receipt commit() {
        Receipt receipt = write.commit();
        written.increment(receipt.duplicate() ? 0 : (double) receipt.records());
        return receipt;
      }

      @Override
      public void close() {
        write.close();
      }
    };
  }
}
