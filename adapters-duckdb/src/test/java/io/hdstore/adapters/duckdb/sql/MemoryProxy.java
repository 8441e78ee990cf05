package io.hdstore.adapters.duckdb.sql;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.interchange.schema.SchemaJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The test datasets in blocks of a hundred rows, scanned by the real scanner. */
final class MemoryProxy implements Proxy {
  private static final List<Schema> DATASETS =
      List.of(
          schema(
              "flows",
              "timestamp timestamp, id int64, src ipv4, dst ipv6?, port uint16, proto uint8, bytes"
                  + " uint64, packets uint32, asn uint32, tag int8?"),
          schema(
              "logs",
              "time datetime, id int32, path string?, status uint16?, took double?, odd double?,"
                  + " ratio float?, cached boolean?, big uint64, signed int64, raw bytes?, absent"
                  + " int32?"),
          schema("threats", "added timestamp, ip ipv4, port uint16?, label string"));

  /** Who sees the dataset of mapped types, and no other. */
  static final Identity TYPIST = new Identity("typist");

  private static final Schema KINDS = SchemaJson.read(PlainDuckDb.resource("kinds.json"));

  private static final Map<Schema, List<EncodedBlock>> BLOCKS =
      Stream.concat(DATASETS.stream(), Stream.of(KINDS))
          .collect(Collectors.toMap(dataset -> dataset, MemoryProxy::encode));

  /** The queries and the streams that have not been closed. */
  final Set<Object> open = ConcurrentHashMap.newKeySet();

  final LocalResults results = new LocalResults();
  volatile QueryContext lastContext;

  private final Scanner scanner = new Scanner(ForkJoinPool.commonPool(), 2, System::nanoTime);
  private volatile Consumer<Scan> beforeReading = _ -> {};

  /** Has every {@code next()} call this first. */
  void beforeReading(Consumer<Scan> action) {
    beforeReading = action;
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return identity.equals(Identity.LOCAL)
        ? DATASETS
        : identity.equals(TYPIST) ? List.of(KINDS) : List.of();
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    throw new AssertionError("SQL only reads");
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    throw new AssertionError("SQL only reads");
  }

  @Override
  public void refresh(Identity identity) {}

  @Override
  public List<Position> positions(Identity identity, String datasetId, String prefix) {
    return List.of();
  }

  @Override
  public ChangeReport change(Identity identity, DatasetChange change) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle) {
    var context = new QueryContext(lifecycle, request.memoryBudget(), request.useSummaries());
    ResultSender.Outlet outlet = results.connect(request, "memory", lifecycle);
    open.add(request);
    lifecycle.onEnd(() -> open.remove(request));
    lastContext = context;
    return new Dispatch() {
      @Override
      public CompletableFuture<Void> pin() {
        return CompletableFuture.completedFuture(null);
      }

      @Override
      public CompletableFuture<Boolean> isDivided() {
        return CompletableFuture.completedFuture(false);
      }

      @Override
      public CompletableFuture<List<Share>> prepare(ScanRequest asked) {
        Scan scan = asked.scan();
        var prepared =
            new Watched(scan, scanner.prepare(scan, BLOCKS.get(scan.dataset()), context));
        Share share = new Share("memory", prepared.rowBound(), FilterVerdict.NONE);
        return outlet.offer(asked.id(), prepared).thenApply(_ -> List.of(share));
      }

      @Override
      public CompletableFuture<Manifest> manifest(ScanRequest asked) {
        return CompletableFuture.completedFuture(Manifest.merge(asked.scan(), List.of()));
      }
    };
  }

  private static Schema schema(String id, String definition) {
    List<Field> fields = new ArrayList<>();
    for (String field : definition.split(", ", -1)) {
      String[] parts = field.replace("?", "").split(" ", -1);
      fields.add(
          new Field(
              fields.size(),
              parts[0],
              ValueType.named(parts[1]).orElseThrow(),
              field.endsWith("?")));
    }
    return Schema.byTime(id, fields, fields.getFirst());
  }

  private static List<EncodedBlock> encode(Schema dataset) {
    Rows rows = PlainDuckDb.INSTANCE.rows(dataset);
    return IntStream.iterate(0, from -> from < rows.size(), from -> from + 100)
        .mapToObj(from -> rows.slice(from, Math.min(from + 100, rows.size())))
        .flatMap(slice -> BlockEncoder.plan(dataset, List.of(slice)).stream())
        .map(BlockEncoder.Plan::encode)
        .toList();
  }

  private final class Watched implements PreparedScan {
    private final Scan scan;
    private final PreparedScan prepared;

    Watched(Scan scan, PreparedScan prepared) {
      this.scan = scan;
      this.prepared = prepared;
    }

    @Override
    public long rowBound() {
      return prepared.rowBound();
    }

    @Override
    public ScanStats stats() {
      return prepared.stats();
    }

    @Override
    public RowStream open() {
      RowStream rows = prepared.open();
      open.add(rows);
      return new RowStream() {
        @Override
        public Rows next() {
          beforeReading.accept(scan);
          return rows.next();
        }

        @Override
        public void close() {
          open.remove(rows);
          rows.close();
        }
      };
    }
  }
}
