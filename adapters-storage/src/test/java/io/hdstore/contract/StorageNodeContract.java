package io.hdstore.contract;

import static io.hdstore.contract.Events.SCHEMA;
import static io.hdstore.contract.Events.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.gather.FilterCheck;
import io.hdstore.application.gather.GatheredQuery;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every storage node does, and so every role in front of one. */
public abstract class StorageNodeContract {
  protected static final Scan ALL = scan(SCHEMA, Expression.TRUE);

  private static final long BUDGET = 1 << 26;
  private static final AtomicLong IDS = new AtomicLong();

  /** The node under test, which starts empty. */
  protected abstract StorageNode node();

  /** Where the node's results arrive. */
  protected abstract ResultListener listener();

  /** How many snapshots the stores behind the port hold. */
  protected abstract int openSnapshots();

  @Test
  void aTimeOutStopsTheScanAndFreesTheSnapshotWithoutTheCaller() {
    write(SCHEMA, Events.rows(1, 3));
    QueryLifecycle lifecycle = new QueryLifecycle();
    PreparedScan scan = begin(lifecycle).prepare(ALL);
    assertThat(openSnapshots()).isPositive();
    lifecycle.timeOut(Duration.ofSeconds(1));
    await().until(() -> openSnapshots() == 0);
    assertFails(ErrorCode.QUERY_TIMEOUT, () -> census(scan));
  }

  @Test
  void aQueryThatWasCancelledBeforeItBeganHoldsNothing() {
    write(SCHEMA, Events.rows(1, 3));
    QueryLifecycle lifecycle = new QueryLifecycle();
    lifecycle.cancel();
    Query query = begin(lifecycle);
    await().until(() -> openSnapshots() == 0);
    assertFails(ErrorCode.QUERY_CANCELLED, () -> query.prepare(ALL));
  }

  @Test
  void aRetryIsToldOfTheEarlierWrite() {
    try (Write write = beginWrite(SCHEMA, "id")) {
      assertThat(write.earlierReceipt()).isEmpty();
      write.append(Events.rows(1, 0, 2, row -> row));
      write.append(Events.rows(1, 2, 5, row -> row));
      assertThat(write.commit()).isEqualTo(new Write.Receipt(5, false));
      assertFails(ErrorCode.INVALID_REQUEST, write::commit);
    }
    try (Write retry = beginWrite(SCHEMA, "id")) {
      assertThat(retry.earlierReceipt()).hasValue(new Write.Receipt(5, true));
    }
    assertThat(census()).isEqualTo(Map.of(1, 5));
  }

  @Test
  void aSourceMovesWithItsRecordsAndOnlyFromWhereItIs() {
    assertThat(node().positions(SCHEMA.id(), "")).isEmpty();
    move(new Move("a/1", Move.START), Events.rows(1, 3), "3");
    move(new Move("b", Move.START), Events.rows(2, 0), "no records");
    try (Write rival = node().beginWrite(WriteRequest.moving(SCHEMA, new Move("a/1", "3")))) {
      rival.append(Events.rows(3, 4));
      move(new Move("a/1", "3"), Events.rows(4, 2), "5");
      assertFails(ErrorCode.POSITION_CONFLICT, () -> commitAfter(rival, () -> rival.moveTo("7")));
    }
    assertFails(
        ErrorCode.POSITION_CONFLICT,
        () -> move(new Move("a/1", Move.START), Events.rows(5, 1), "1"));
    assertThat(census()).isEqualTo(Map.of(1, 3, 4, 2));
    assertThat(node().positions(SCHEMA.id(), "a/"))
        .containsExactly(new Position("a/1", "5", Position.Kept.ALL));
    assertThat(node().positions(SCHEMA.id(), ""))
        .extracting(Position::mark)
        .containsExactly("5", "no records");
  }

  @Test
  void aWriteIdHasLimits() {
    for (String id : List.of("", "x".repeat(Write.MAX_ID_LENGTH + 1), "half \ud800")) {
      assertFails(ErrorCode.INVALID_REQUEST, () -> beginWrite(SCHEMA, id));
    }
  }

  @Test
  void aBadBatchNoticeDiscardsOnlyItsOwnWrite() {
    try (Write good = beginWrite(SCHEMA, null)) {
      good.append(Events.rows(1, 3));
      try (Write bad = beginWrite(SCHEMA, null)) {
        bad.append(Events.rows(2, 3));
      }
      good.commit();
    }
    assertThat(census()).isEqualTo(Map.of(1, 3));
  }

  @Test
  void aRefusedRecordIsNamedAndDiscardsTheWrite() {
    try (Write write = beginWrite(SCHEMA, null)) {
      write.append(Events.rows(1, 10));
      InvalidRecord refusal =
          assertThrows(
              InvalidRecord.class,
              () -> commitAfter(write, () -> write.append(Events.rows(-1, 2))));
      assertThat(refusal.position()).isEqualTo(10);
      assertThat(refusal.field()).isEqualTo("write");
      assertFails(ErrorCode.INVALID_REQUEST, write::commit);
    }
    write(SCHEMA, Events.rows(2, 3));
    assertThat(census()).isEqualTo(Map.of(2, 3));
  }

  @Test
  void aRecordOutsideItsBatchIdsWindowIsRefused() {
    BatchId minute = BatchId.ofTime(60, 120, 60);
    try (Write write = beginWrite(SCHEMA, null)) {
      write.append(minute, Events.rows(1, 0, 60, row -> 60 + row));
      assertThatThrownBy(
              () ->
                  commitAfter(
                      write, () -> write.append(minute, Events.rows(2, 0, 2, row -> 119 + row))))
          .hasMessage(
              "Cannot write record 62: time is \"120\", which lies outside batch [60, 120)");
    }
  }

  @Test
  void allScansOfAQuerySeeOneSnapshot() {
    write(SCHEMA, Events.rows(1, 3));
    try (Query query = begin(new QueryLifecycle())) {
      query.prepare(ALL);
      write(SCHEMA, Events.rows(2, 3));
      assertThat(census(query.prepare(ALL))).isEqualTo(Map.of(1, 3));
    }
    assertThat(census()).isEqualTo(Map.of(1, 3, 2, 3));
  }

  @Test
  void aClosedQueryFailsInsteadOfEndingEarly() {
    write(SCHEMA, Events.rows(1, 3));
    Query query = begin(new QueryLifecycle());
    try (RowStream stream = query.prepare(ALL).open()) {
      query.close();
      query.close();
      assertFails(ErrorCode.QUERY_CANCELLED, stream::next);
    }
  }

  @Test
  void theManifestFindsTheGapsInsideABlock() {
    long[] times = {5, 65, 70, 6000, 60_000_000};
    write(SCHEMA, Events.rows(1, 0, times.length, row -> times[row]));
    ValueSet window = ValueSet.of(Range.closed(Value.of(100), Value.of(6061)));
    try (Query query = begin(new QueryLifecycle())) {
      Manifest manifest =
          query.manifest(scan(SCHEMA, new Expression.Within(Expression.of(Events.TIME), window)));
      assertThat(manifest.found().ranges()).containsExactly(span(60, 120), span(6000, 6060));
      assertThat(manifest.missing().ranges()).containsExactly(span(120, 6000), span(6060, 6120));
      assertThat(query.manifest(ALL).foundCount()).isEqualTo(4);
      assertThat(query.manifest(ALL).missingCount()).isEqualTo(1_000_001 - 4);
    }
  }

  @Test
  void aDatasetCanBeBatchedByAString() {
    Field site = new Field(0, "site", ValueType.STRING, false);
    Schema sites = new Schema("sites", "sites", List.of(site), null, site, 60);
    write(sites, texts("oslo", "bern", "lima", "oslo"));
    assertThatThrownBy(() -> write(sites, texts("x".repeat(64), "x".repeat(65))))
        .hasMessageContainingAll("record 2", "65 bytes", "batch ID");
    ValueSet named = ValueSet.ofValues(List.of(Value.of("lima"), Value.of("kyiv")));
    try (Query query = begin(new QueryLifecycle())) {
      Manifest manifest =
          query.manifest(scan(sites, new Expression.Within(Expression.of(site), named)));
      assertThat(manifest.found().ranges()).containsExactly(Range.of(Value.of("lima")));
      assertThat(manifest.missing().ranges()).containsExactly(Range.of(Value.of("kyiv")));
    }
  }

  @Test
  void aDatasetCanBeBatchedByANumberAndItsManifestIsBounded() {
    Field job = new Field(0, "job", ValueType.UINT64, false);
    Schema jobs = new Schema("jobs", "jobs", List.of(job), null, job, 60);
    Scan all = scan(jobs, Expression.TRUE);
    write(jobs, Rows.of(new Column.Wides(4, new long[4], new long[] {-1, -5, -2, -5}, null)));
    try (Query query = begin(new QueryLifecycle())) {
      assertThat(query.manifest(all).foundCount()).isEqualTo(3);
      assertThat(query.manifest(all).missingCount()).isEqualTo(2);
    }
    long[] apart = LongStream.rangeClosed(0, Manifest.MAX_RANGES).map(i -> 2 * i).toArray();
    write(jobs, Rows.of(Column.Longs.of(apart)));
    try (Query query = begin(new QueryLifecycle())) {
      assertFails(ErrorCode.LIMIT_EXCEEDED, () -> query.manifest(all));
    }
  }

  protected final Query begin(QueryLifecycle lifecycle) {
    QueryLifecycle own = lifecycle.child();
    var request =
        new QueryRequest(IDS.incrementAndGet(), listener().address(), 1, BUDGET, true, Set.of());
    ResultListener.Inbox inbox = listener().arm(request.id(), own);
    return new GatheredQuery(node().dispatch(request, own), inbox, own, BUDGET, new FilterCheck());
  }

  private void move(Move move, Rows rows, String to) {
    try (Write write = node().beginWrite(WriteRequest.moving(SCHEMA, move))) {
      write.append(rows);
      write.moveTo(to);
      write.commit();
    }
  }

  private Write beginWrite(Schema dataset, String id) {
    return node().beginWrite(WriteRequest.of(dataset, id));
  }

  private static void commitAfter(Write write, Runnable lastStep) {
    lastStep.run();
    write.commit();
  }

  protected final void write(Schema dataset, Rows rows) {
    try (Write write = beginWrite(dataset, null)) {
      write.append(rows);
      write.commit();
    }
  }

  protected final Map<Integer, Integer> census() {
    try (Query query = begin(new QueryLifecycle())) {
      return census(query.prepare(ALL));
    }
  }

  public static Map<Integer, Integer> census(PreparedScan scan) {
    try (RowStream stream = scan.open()) {
      return Events.count(Stream.generate(stream::next).takeWhile(Objects::nonNull).toList());
    }
  }

  private static Scan scan(Schema dataset, Expression filter) {
    return Scan.of(dataset, filter, new Scan.Projection(dataset.fields()));
  }

  private static Range span(long from, long to) {
    return new Range(Value.of(from), true, Value.of(to), false);
  }

  private static Rows texts(String... texts) {
    return Rows.of(Columns.of(Kind.BYTES, Arrays.stream(texts).map(Value::of).toList()));
  }
}
