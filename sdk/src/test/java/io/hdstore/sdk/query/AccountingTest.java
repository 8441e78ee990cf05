package io.hdstore.sdk.query;

import static io.hdstore.sdk.query.TwoClusters.allFlows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.query.BatchRange.Window;
import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.query.QueryJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;

class AccountingTest extends WithClient {
  private static final HdQuery IDS = allFlows().select("id");

  @Test
  void batchesAreFoundOrMissing() {
    try (QueryHandle handle = client.query(HdQuery.of("flows").window(minute(8), minute(30)))) {
      while (handle.next()) {}
      Accounting batches = handle.accounting();
      assertThat(batches.found()).containsExactly(minutes(8, 10), minutes(12, 22));
      assertThat(batches.missing()).containsExactly(minutes(10, 12), minutes(22, 30));
      assertThat(batches.excluded()).isEmpty();
      assertThat(batches.timedOut()).isEmpty();
      assertThat(handle.isPartial()).isFalse();
    }
  }

  @Test
  void aClusterThatIsDownIsAnError() {
    clusters.westIsDown = true;
    assertFails(ErrorCode.UPSTREAM_UNAVAILABLE, "west is down", () -> client.query(IDS).toTable());
    assertFails(
        ErrorCode.UPSTREAM_UNAVAILABLE, "west is down", () -> client.sql("FROM flows").toIpc());
  }

  @Test
  void aPartialResultIsMarkedAndNamesWhatItLacks() throws IOException {
    clusters.westIsDown = true;
    QueryHandle handle = client.query(IDS).allowPartial();
    try (VectorSchemaRoot table = handle.toTable()) {
      assertThat(table.getRowCount()).isEqualTo(10_000);
      assertThat(table.getSchema().getCustomMetadata()).containsEntry("partial", "west is down");
    }
    assertThat(handle.errors()).containsExactly(new NodeError("west", "west is down"));
    assertThat(Oracle.rows(client.sql("SELECT count(*), sum(id) FROM flows").allowPartial()))
        .isEqualTo(Oracle.rows("SELECT count(*), sum(id) FROM flows WHERE id % 2 = 0"));
  }

  @Test
  void aNodeThatFailsWhileItSendsIsAnErrorUnlessPartialIsAllowed() throws IOException {
    clusters.beforeReading =
        node -> {
          if (node.equals("west")) {
            throw new HdException(ErrorCode.DAMAGED_FILE, "west has a damaged file");
          }
        };
    assertFails(ErrorCode.DAMAGED_FILE, "west", () -> client.query(IDS).toTable());

    var bytes = new ByteArrayInputStream(client.query(IDS).allowPartial().toIpc());
    try (var reader = new ArrowStreamReader(bytes, client.allocator())) {
      assertThat(reader.getVectorSchemaRoot().getSchema().getCustomMetadata())
          .containsEntry("partial", "west has a damaged file");
    }

    var cut = new ByteArrayOutputStream();
    assertThatThrownBy(() -> client.query(allFlows()).writeIpc(cut)).hasMessageContaining("west");
    assertFails(
        ErrorCode.INVALID_RECORD, "Arrow stream", () -> LocalTable.ofIpc("cut", cut.toByteArray()));
  }

  @Test
  void aWrongVerdictIsCaughtOnTheOwnRoute() {
    var lifecycle = new QueryLifecycle();
    List<ArmedQuery.Ending> endings = new ArrayList<>();
    try (ArmedQuery armed = client.arm(allFlows().where(Filter.less("id", 1000)))) {
      armed.onEnd(endings::add);
      HdQuery sent = QueryJson.read(armed.json());
      var request = ScanRequest.of(HdQuery.SCAN_ID, sent.toScan(connection.dataset("flows")));
      Dispatch dispatch =
          clusters.proxy().dispatch(Identity.LOCAL, sent.toRequest(1 << 20), lifecycle);
      Range firstMinutes = new Range(Value.of(1767225600), true, Value.of(1767225720), false);
      List<Share> shares =
          dispatch.prepare(request).join().stream()
              .map(
                  share ->
                      new Share(
                          share.node(),
                          share.rowBound(),
                          new FilterVerdict(
                              FilterVerdict.Mode.PASSIVE,
                              List.of(new FilterVerdict.Exclusion(share.node(), firstMinutes, 0)))))
              .toList();
      armed.expect(shares, dispatch.manifest(request).join());

      QueryHandle handle = armed.over().sql("SELECT count(*), max(timestamp) FROM flows");
      assertThat(Oracle.rows(handle)).containsExactly(List.of("1000", "1767225659"));
      assertThat(handle.filterFalseNegatives()).containsExactly(minutes(0, 1));
    }
    lifecycle.complete();
    assertThat(endings).containsExactly(ArmedQuery.Ending.COMPLETE);
    assertThat(client.metrics()).contains("hd_sdk_filter_false_negatives_total 1\n");
  }

  private static Window minutes(int from, int to) {
    return new Window(minute(from), minute(to));
  }
}
