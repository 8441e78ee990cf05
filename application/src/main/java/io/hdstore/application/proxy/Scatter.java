package io.hdstore.application.proxy;

import io.hdstore.application.controller.Controller;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.registry.Registry;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A query in every cluster. Broadcast writes are read from the first that has them all, and a
 * cluster that is down is left out only if it holds nothing but a copy of them, or if the query is
 * partial.
 */
final class Scatter implements Dispatch {
  private final Registry registry;
  private final FilterNode filter;
  private final boolean partial;
  private final Map<String, Dispatch> clusters = new LinkedHashMap<>();

  Scatter(
      Registry registry,
      FilterNode filter,
      List<Controller> controllers,
      QueryRequest request,
      QueryLifecycle lifecycle) {
    this.registry = registry;
    this.filter = filter;
    this.partial = request.partial();
    controllers.forEach(
        controller -> clusters.put(controller.name(), controller.dispatch(request, lifecycle)));
  }

  @Override
  public CompletableFuture<Boolean> isDivided() {
    return clusters.size() == 1
        ? clusters.values().iterator().next().isDivided()
        : CompletableFuture.completedFuture(true);
  }

  /** A cluster that is down may be one that scans can spare. If not, it will refuse them. */
  @Override
  public CompletableFuture<Void> pin() {
    AtomicInteger up = new AtomicInteger(clusters.size());
    Function<Throwable, CompletableFuture<Void>> unlessSpared =
        failure ->
            Replies.cause(failure) instanceof HdException e
                    && e.code() == ErrorCode.UPSTREAM_UNAVAILABLE
                    && up.decrementAndGet() > 0
                ? CompletableFuture.completedFuture(null)
                : CompletableFuture.failedFuture(failure);
    return Replies.all(
            clusters.values().stream()
                .map(cluster -> cluster.pin().exceptionallyCompose(unlessSpared))
                .toList())
        .thenAccept(_ -> {});
  }

  @Override
  public CompletableFuture<List<Share>> prepare(ScanRequest request) {
    Round<List<Share>> round = new Round<>(request, Dispatch::prepare, !partial);
    return round
        .start()
        .thenApply(
            lists ->
                Stream.concat(lists.stream().flatMap(List::stream), round.leftOut.stream())
                    .toList());
  }

  @Override
  public CompletableFuture<Manifest> manifest(ScanRequest request) {
    Round<Manifest> round = new Round<>(request, Dispatch::manifest, /* needsAll= */ false);
    return round
        .start()
        .thenApply(
            parts ->
                Manifest.merge(request.scan(), parts)
                    .missingClusters(round.leftOut.stream().map(Share::node).toList()));
  }

  /** One question to the clusters, asked again of the others each time that one proves down. */
  private final class Round<T> {
    private final ScanRequest request;
    private final BiFunction<Dispatch, ScanRequest, CompletableFuture<T>> question;
    private final boolean needsAll;
    private final List<String> up;
    private final List<Share> leftOut = new CopyOnWriteArrayList<>();

    Round(
        ScanRequest request,
        BiFunction<Dispatch, ScanRequest, CompletableFuture<T>> question,
        boolean needsAll) {
      this.request = request;
      this.question = question;
      this.needsAll = needsAll;
      up =
          new CopyOnWriteArrayList<>(
              registry.knownHoldings(request.scan().dataset()).inReadingOrder(clusters.keySet()));
    }

    CompletableFuture<List<T>> start() {
      return Replies.of(
          () -> {
            String id = request.scan().dataset().id();
            if (registry.dataset(id).isEmpty()) {
              throw Schema.unknown(id);
            }
            // A verdict covers whole batches, and so would tell of hidden rows.
            return request.hidesRows()
                ? ask(request.with(FilterVerdict.NONE))
                : verdict(request.scan()).thenCompose(verdict -> ask(request.with(verdict)));
          });
    }

    private CompletableFuture<List<T>> ask(ScanRequest judged) {
      Map<String, CompletableFuture<T>> replies = new LinkedHashMap<>();
      for (String name : up) {
        ScanRequest own = replies.isEmpty() ? judged : judged.withoutBroadcasts();
        replies.put(name, question.apply(Objects.requireNonNull(clusters.get(name)), own));
      }
      return Replies.all(List.copyOf(replies.values()))
          .exceptionallyCompose(failure -> recover(judged, replies, Replies.cause(failure)));
    }

    private CompletableFuture<List<T>> recover(
        ScanRequest judged, Map<String, CompletableFuture<T>> replies, Throwable failure) {
      if (!(failure instanceof HdException e && e.code() == ErrorCode.UPSTREAM_UNAVAILABLE)) {
        return CompletableFuture.failedFuture(failure);
      }
      String down =
          up.stream()
              .filter(name -> failedWith(Objects.requireNonNull(replies.get(name)), failure))
              .findFirst()
              .orElseThrow();
      up.remove(down);
      return registry
          .holdings(request.scan().dataset())
          .handle((holdings, unknown) -> unknown == null && holdings.canSpare(down, up))
          .thenCompose(
              spare -> {
                if (!spare && needsAll) {
                  return CompletableFuture.failedFuture(failure);
                }
                if (!spare) {
                  leftOut.add(Share.leftOut(down, e.getMessage()));
                }
                return ask(judged);
              });
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean failedWith(CompletableFuture<?> reply, Throwable failure) {
    return reply.state() == Future.State.FAILED && Replies.cause(reply.exceptionNow()) == failure;
  }

  /** The filter node has nothing to add to a window, and a query goes on if it fails. */
  private CompletableFuture<FilterVerdict> verdict(Scan scan) {
    Set<Field> tested = new HashSet<>();
    Expression.collectFields(scan.filter(), tested);
    tested.remove(scan.dataset().batchField());
    return (tested.isEmpty() ? FilterNode.NONE : filter)
        .verdict(scan)
        .exceptionally(_ -> FilterVerdict.NONE);
  }
}
