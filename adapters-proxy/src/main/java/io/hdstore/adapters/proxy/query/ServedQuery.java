package io.hdstore.adapters.proxy.query;

import com.google.protobuf.ByteString;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.adapters.proxy.v1.End;
import io.hdstore.adapters.proxy.v1.Reply;
import io.hdstore.adapters.proxy.v1.ScanCall;
import io.hdstore.adapters.proxy.v1.Shares;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.wire.ManifestWire;
import io.hdstore.interchange.wire.ScanWire;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The server's end of a query. Only the event loop calls it. */
public final class ServedQuery {
  /** A larger call takes long enough to read that it would hold up other queries. */
  private static final int SMALL_CALL_BYTES = 16 << 10;

  private final Answerer server;
  private final Dispatch dispatch;
  private final QueryLifecycle lifecycle;
  private final Datasets datasets;

  /** Scans are passed on in the order that they came, since a later one may replace an earlier. */
  private CompletableFuture<?> passedOn = CompletableFuture.completedFuture(true);

  ServedQuery(Answerer server, Dispatch dispatch, QueryLifecycle lifecycle, Datasets datasets) {
    this.server = server;
    this.dispatch = dispatch;
    this.lifecycle = lifecycle;
    this.datasets = datasets;
  }

  /** The future never fails: a failure is a reply. */
  public CompletableFuture<Reply> answer(Call call) {
    return Replies.of(() -> step(call))
        .handle(
            (reply, failure) ->
                failure == null
                    ? reply.setNumber(call.getNumber()).build()
                    : refuse(call, failure));
  }

  public static Reply refuse(Call call, Throwable failure) {
    return Reply.newBuilder()
        .setNumber(call.getNumber())
        .setFailure(Failures.toMessage(failure))
        .build();
  }

  public void end(End end) {
    if (end.getOutcome() == End.Outcome.OUTCOME_COMPLETE) {
      lifecycle.complete();
    } else if (end.hasCause()) {
      lifecycle.cancel(Failures.of(end.getCause().getCode(), end.getCause().getMessage()));
    } else {
      lifecycle.cancel();
    }
  }

  private CompletableFuture<Reply.Builder> step(Call call) {
    lifecycle.checkRunning();
    return switch (call.getStepCase()) {
      case IS_DIVIDED -> dispatch.isDivided().thenApply(Reply.newBuilder()::setDivided);
      case PIN -> dispatch.pin().thenApply(_ -> Reply.newBuilder().setPinned(true));
      case PREPARE ->
          pass(call.getPrepare(), scan -> dispatch.prepare(scan).thenApply(ServedQuery::reply));
      case MANIFEST ->
          pass(call.getManifest(), scan -> dispatch.manifest(scan).thenApply(ServedQuery::reply));
      case END, STEP_NOT_SET -> throw HdException.invalid("The call asks for nothing");
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outer future says when the step has begun.
  private CompletableFuture<Reply.Builder> pass(
      ScanCall call, Function<ScanRequest, CompletableFuture<Reply.Builder>> step) {
    Schema sent = server.schemas().find(call.getSchemaDigest());
    if (sent == null && call.getSchema().isEmpty()) {
      return CompletableFuture.completedFuture(Reply.newBuilder().setNeedsSchema(true));
    }
    if (sent != null
        && server.relays()
        && passedOn.isDone()
        && call.getSerializedSize() <= SMALL_CALL_BYTES) {
      Optional<Schema> known = datasets.known(sent);
      if (known.isPresent()) {
        return step.apply(read(known.get(), call));
      }
    }
    CompletableFuture<CompletableFuture<Reply.Builder>> passed =
        passedOn.handleAsync(
            (_, _) -> {
              Schema theirs = sent != null ? sent : server.schemas().learn(call.getSchema());
              return step.apply(read(datasets.fetch(theirs), call));
            },
            server.workers());
    passedOn = passed;
    return passed.thenCompose(reply -> reply);
  }

  private static ScanRequest read(Schema dataset, ScanCall call) {
    return new ScanRequest(
        call.getScanId(),
        ScanWire.read(dataset, call.getScan().toByteArray()),
        call.getWithBroadcasts(),
        ManifestWire.readVerdict(dataset, call.getVerdict().toByteArray()),
        call.getVisible().isEmpty()
            ? Expression.TRUE
            : ScanWire.read(dataset, call.getVisible().toByteArray()).filter());
  }

  private static Reply.Builder reply(Manifest manifest) {
    return Reply.newBuilder().setManifest(ByteString.copyFrom(ManifestWire.write(manifest)));
  }

  private static Reply.Builder reply(List<Share> shares) {
    Shares.Builder message = Shares.newBuilder();
    for (Share share : shares) {
      Shares.Share.Builder part =
          message
              .addSharesBuilder()
              .setNode(share.node())
              .setRowBound(share.rowBound())
              .setVerdict(ByteString.copyFrom(ManifestWire.write(share.verdict())));
      if (share.failure() != null) {
        part.setFailure(share.failure());
      }
    }
    return Reply.newBuilder().setShares(message);
  }
}
