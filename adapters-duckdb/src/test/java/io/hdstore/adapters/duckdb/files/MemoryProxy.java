package io.hdstore.adapters.duckdb.files;
import io.hdstore.domain.batch.BatchId;
import java.time.temporal.ChronoUnit;

import java.util.ArrayList;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.Field;
import java.util.HashMap;
import java.util.HexFormat;
import io.hdstore.application.proxy.Identity;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.application.write.Write;

/** Keeps committed rows in memory, and a ledger of write IDs. */
final class MemoryProxy implements Proxy {
  private final Map<String, Schema> schemas = new LinkedHashMap<>();
  private final Map<String, List<Rows>> rows = new HashMap<>();
  private final Map<String, Long> ledger = new HashMap<>();
  int openWrites;
  int appends;

  /** Each record of the dataset as its values, parted by bars. */
  List<String> records(String id) {
    List<Field> fields = schemas.get(id).fields();
    List<String> records = new ArrayList<>();
    for (Rows some : rows.getOrDefault(id, List.of())) {
      for (int row = 0; row < some.size(); row++) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
          values.add(text(fields.get(i), Columns.value(some.column(i), fields.get(i).kind(), row)));
        }
        records.add(String.join("|", values));
      }
    }
    return records;
  }

  private static String text(Field field, Value value) {
    if (value instanceof Value.Whole micros && field.type() == ValueType.DATETIME) {
      return Instant.EPOCH.plus(micros.low(), ChronoUnit.MICROS).toString();
    }
    if (value instanceof Value.Bytes bytes && field.type() == ValueType.BYTES) {
      return HexFormat.of().formatHex(bytes.bytes());
    }
    return value == null ? "<null>" : value.toString();
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return List.copyOf(schemas.values());
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    schemas.putIfAbsent(schema.id(), schema);
  }

  @Override
  public Write beginWrite(Identity identity, Schema dataset, String writeId) {
    String entry = dataset.id() + "/" + writeId;
    List<Rows> appended = new ArrayList<>();
    openWrites++;
    return new Write() {
      @Override
      public Optional<Receipt> earlierReceipt() {
        return Optional.ofNullable(ledger.get(entry)).map(records -> new Receipt(records, true));
      }

      @Override
      public void append(BatchId batch, Rows more) {
 throw new UnsupportedOperationException("A file names no batch");
}

@Override
      public void append(Rows more) {
        appends++;
        appended.add(more);
      }

      @Override
      public Receipt commit() {
        long records = appended.stream().mapToLong(Rows::size).sum();
        createDataset(identity, dataset);
        rows.computeIfAbsent(dataset.id(), _ -> new ArrayList<>()).addAll(appended);
        if (writeId != null) {
          ledger.put(entry, records);
        }
        return new Receipt(records, false);
      }

      @Override
      public void close() {
        openWrites--;
      }
    };
  }

  @Override
  public Query beginQuery(Identity identity, QueryContext context) {
    throw new UnsupportedOperationException("A load runs no query");
  }
}
