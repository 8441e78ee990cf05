package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.CheckedWrite;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** The real checks of a write, over rows and a ledger that are kept in memory. */
final class MemoryProxy implements Proxy, Store {
  private final Map<String, Schema> schemas = new LinkedHashMap<>();
  private final Map<String, List<Rows>> rows = new HashMap<>();
  private final Map<String, Long> ledger = new HashMap<>();
  private final Map<String, Position> positions = new TreeMap<>();
  final Set<Draft> openDrafts = new HashSet<>();
  int appends;

  List<Rows> rows(String id) {
    return rows.get(id);
  }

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
    return datasets();
  }

  @Override
  public List<Schema> datasets() {
    return List.copyOf(schemas.values());
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    createDataset(schema);
  }

  @Override
  public void createDataset(Schema schema) {
    schemas.putIfAbsent(schema.id(), schema);
  }

  @Override
  public void refresh(Identity identity) {}

  @Override
  public List<Position> positions(Identity identity, String datasetId, String prefix) {
    return positions(datasetId, prefix);
  }

  @Override
  public List<Position> positions(String datasetId, String prefix) {
    return positions.values().stream().filter(each -> each.source().startsWith(prefix)).toList();
  }

  @Override
  public Draft moving(Schema dataset, Move move) {
    return draft(dataset, null, move);
  }

  @Override
  public ChangeReport change(Identity identity, DatasetChange change) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    return request.move() == null
        ? new CheckedWrite(this, request.dataset(), request.id())
        : new CheckedWrite(this, request.dataset(), request.move());
  }

  @Override
  public OptionalLong committedRecords(Schema dataset, String writeId) {
    Long records = ledger.get(dataset.id() + "/" + writeId);
    return records == null ? OptionalLong.empty() : OptionalLong.of(records);
  }

  @Override
  public Draft draft(Schema dataset, String writeId) {
    return draft(dataset, writeId, null);
  }

  private Draft draft(Schema dataset, String writeId, Move move) {
    List<Rows> appended = new ArrayList<>();
    Draft draft =
        new Draft() {
          private String mark;

          @Override
          public void moveTo(String to) {
            mark = to;
          }

          @Override
          public void append(Rows more) {
            appends++;
            appended.add(more);
          }

          @Override
          public Write.Receipt commit() {
            long records = appended.stream().mapToLong(Rows::size).sum();
            createDataset(dataset);
            rows.computeIfAbsent(dataset.id(), _ -> new ArrayList<>()).addAll(appended);
            ledger.put(dataset.id() + "/" + writeId, records);
            if (move != null) {
              positions.put(move.source(), new Position(move.source(), mark, Position.Kept.ALL));
            }
            return new Write.Receipt(records, false);
          }

          @Override
          public void close() {
            openDrafts.remove(this);
          }
        };
    openDrafts.add(draft);
    return draft;
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Snapshot snapshot() {
    throw new UnsupportedOperationException("A load reads no rows");
  }

  @Override
  public void close() {}

  @Override
  public Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle) {
    throw new UnsupportedOperationException("A load runs no query");
  }
}
