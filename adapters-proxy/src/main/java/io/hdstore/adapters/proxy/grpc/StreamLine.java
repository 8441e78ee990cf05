package io.hdstore.adapters.proxy.grpc;

import io.grpc.stub.StreamObserver;
import io.hdstore.adapters.proxy.query.Line;
import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.adapters.proxy.v1.QueryDispatchServiceGrpc.QueryDispatchServiceStub;
import io.hdstore.adapters.proxy.v1.Reply;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query's calls on a gRPC stream. Opening one costs more than a small query does, so the next
 * query gets it once this one has ended.
 */
final class StreamLine implements Line, StreamObserver<Reply> {
  private final Function<Throwable, HdException> explainer;
  private final Map<Integer, CompletableFuture<Reply>> waiting = new ConcurrentHashMap<>();
  private final Consumer<StreamLine> onFree;
  private final StreamObserver<Call> calls;
  private volatile @Nullable HdException broken;
  private int numbers;

  StreamLine(
      QueryDispatchServiceStub stub,
      Function<Throwable, HdException> explainer,
      Consumer<StreamLine> onFree) {
    this.onFree = onFree;
    this.explainer = explainer;
    calls = stub.dispatchQuery(this);
  }

  @Override
  public CompletableFuture<Reply> call(Call.Builder call) {
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    waiting.put(++numbers, reply);
    HdException failure = broken;
    if (failure == null) {
      calls.onNext(call.setNumber(numbers).build());
    } else {
      reply.completeExceptionally(failure);
    }
    return reply;
  }

  @Override
  public void end(Call call) {
    if (broken == null) {
      calls.onNext(call);
      onFree.accept(this);
    }
  }

  boolean isBroken() {
    return broken != null;
  }

  /** Comes only while no query has the stream. */
  void close() {
    if (broken == null) {
      calls.onCompleted();
    }
  }

  @Override
  public void onNext(Reply reply) {
    CompletableFuture<Reply> waiter = waiting.remove(reply.getNumber());
    if (waiter != null) {
      waiter.complete(reply);
    }
  }

  @Override
  public void onError(Throwable failure) {
    fail(explainer.apply(failure));
  }

  @Override
  public void onCompleted() {
    fail(new HdException(ErrorCode.QUERY_CANCELLED, "The query has ended"));
  }

  private void fail(HdException failure) {
    broken = failure;
    waiting.values().forEach(waiter -> waiter.completeExceptionally(failure));
  }
}
