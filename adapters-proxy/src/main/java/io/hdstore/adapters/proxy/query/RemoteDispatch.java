package io.hdstore.adapters.proxy.query;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.adapters.proxy.v1.End;
import io.hdstore.adapters.proxy.v1.Reply;
import io.hdstore.adapters.proxy.v1.ScanCall;
import io.hdstore.adapters.proxy.v1.Start;
import io.hdstore.adapters.proxy.v1.Target;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.wire.ManifestWire;
import io.hdstore.interchange.wire.ScanWire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The caller's end of a query in another process. */
final class RemoteDispatch implements Dispatch {
  private final Dispatcher peer;
  private final Start start;
  private final QueryLifecycle lifecycle;
  private final Supplier<Line> opener;

  /** How often each scan has been prepared. A later request replaces the offer of an earlier. */
  private final Map<Integer, Integer> attempts = new HashMap<>();

  private @Nullable Line line;
  private @Nullable CompletableFuture<Boolean> divided;

  RemoteDispatch(Dispatcher peer, Start start, QueryLifecycle lifecycle, Supplier<Line> opener) {
    this.peer = peer;
    this.start = start;
    this.lifecycle = lifecycle;
    this.opener = opener;
  }

  @Override
  public synchronized CompletableFuture<Boolean> isDivided() {
    if (divided == null) {
      divided =
          peer.wasDivided || peer.target == Target.TARGET_STORAGE
              ? CompletableFuture.completedFuture(peer.target != Target.TARGET_STORAGE)
              : call(Call.newBuilder().setIsDivided(true))
                  .thenApply(reply -> expect(reply, Reply.ResultCase.DIVIDED).getDivided());
    }
    return divided.copy();
  }

  @Override
  public CompletableFuture<Void> pin() {
    return call(Call.newBuilder().setPin(true))
        .thenAccept(reply -> expect(reply, Reply.ResultCase.PINNED));
  }

  @Override
  public synchronized CompletableFuture<List<Share>> prepare(ScanRequest request) {
    int attempt = attempts.merge(request.id(), 1, Integer::sum);
    return ask(request, scan -> prepare(scan, attempt))
        .thenApply(reply -> shares(request.scan().dataset(), reply));
  }

  private synchronized CompletableFuture<Reply> prepare(ScanCall scan, int attempt) {
    return Objects.equals(attempts.get(scan.getScanId()), attempt)
        ? call(Call.newBuilder().setPrepare(scan))
        : CompletableFuture.failedFuture(
            new HdException(ErrorCode.QUERY_CANCELLED, "The scan has been asked for again"));
  }

  @Override
  public CompletableFuture<Manifest> manifest(ScanRequest request) {
    return ask(request, scan -> call(Call.newBuilder().setManifest(scan)))
        .thenApply(
            reply ->
                ManifestWire.read(
                    request.scan().dataset(),
                    expect(reply, Reply.ResultCase.MANIFEST).getManifest().toByteArray()));
  }

  synchronized void end() {
    if (line == null) {
      return;
    }
    End.Builder end = End.newBuilder();
    if (lifecycle.state() == QueryLifecycle.State.COMPLETED) {
      end.setOutcome(End.Outcome.OUTCOME_COMPLETE);
    } else {
      try {
        lifecycle.checkRunning();
      } catch (HdException cause) {
        end.setCause(Failures.toMessage(cause));
      }
    }
    line.end(Call.newBuilder().setEnd(end).build());
  }

  private static ByteString visible(ScanRequest request) {
    if (!request.hidesRows()) {
      return ByteString.EMPTY;
    }
    return ByteString.copyFrom(
        ScanWire.write(
            Scan.of(request.scan().dataset(), request.visible(), new Scan.Projection(List.of()))));
  }

  private CompletableFuture<Reply> ask(
      ScanRequest request, Function<ScanCall, CompletableFuture<Reply>> send) {
    return Replies.of(
        () -> {
          SchemaDigests.Entry schema = peer.schemas.of(request.scan().dataset());
          ScanCall scan =
              ScanCall.newBuilder()
                  .setScanId(request.id())
                  .setSchemaDigest(schema.digest())
                  .setScan(UnsafeByteOperations.unsafeWrap(ScanWire.write(request.scan())))
                  .setWithBroadcasts(request.withBroadcasts())
                  .setVerdict(ByteString.copyFrom(ManifestWire.write(request.verdict())))
                  .setVisible(visible(request))
                  .build();
          return send.apply(scan)
              .thenCompose(
                  reply ->
                      reply.hasNeedsSchema()
                          ? send.apply(scan.toBuilder().setSchema(schema.json()).build())
                          : CompletableFuture.completedFuture(reply));
        });
  }

  private synchronized CompletableFuture<Reply> call(Call.Builder call) {
    try {
      lifecycle.checkRunning();
      if (line == null) {
        line = opener.get();
        call.setStart(start);
      }
      return line.call(call);
    } catch (HdException failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  private List<Share> shares(Schema dataset, Reply reply) {
    List<Share> shares =
        expect(reply, Reply.ResultCase.SHARES).getShares().getSharesList().stream()
            .map(
                share ->
                    new Share(
                        share.getNode(),
                        share.getRowBound(),
                        ManifestWire.readVerdict(dataset, share.getVerdict().toByteArray()),
                        share.hasFailure() ? share.getFailure() : null))
            .toList();
    peer.wasDivided = shares.size() != 1;
    return shares;
  }

  /** A reply that says nothing must not pass for one that has no shares. */
  private static Reply expect(Reply reply, Reply.ResultCase result) {
    if (reply.hasFailure()) {
      throw Failures.toException(reply.getFailure());
    }
    if (reply.getResultCase() != result) {
      throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "A reply does not answer its call");
    }
    return reply;
  }
}
