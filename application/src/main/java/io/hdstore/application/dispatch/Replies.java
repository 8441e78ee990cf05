package io.hdstore.application.dispatch;

import io.hdstore.domain.query.QueryLifecycle;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes, joins and awaits the futures of a {@link Dispatch}. */
public final class Replies {
  private Replies() {}

  /** The step's future, or a failed one if it throws. */
  public static <T> CompletableFuture<T> of(Supplier<CompletableFuture<T>> step) {
    try {
      return step.get();
    } catch (RuntimeException failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  /** Every reply in order, or the first failure as soon as it comes. */
  public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> replies) {
    CompletableFuture<List<T>> all =
        CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
            .thenApply(_ -> replies.stream().map(CompletableFuture::join).toList());
    for (CompletableFuture<T> reply : replies) {
      var _ = reply.whenComplete((_, failure) -> failIfAny(all, failure));
    }
    return all;
  }

  public static CompletableFuture<List<Share>> shares(
      List<CompletableFuture<List<Share>>> replies) {
    return replies.size() == 1
        ? replies.getFirst()
        : all(replies).thenApply(lists -> lists.stream().flatMap(List::stream).toList());
  }

  /** Waits for the reply, or for the end of the query, and throws the reason as it was given. */
  public static <T> T await(CompletableFuture<T> reply, QueryLifecycle lifecycle) {
    if (!reply.isDone()) {
      lifecycle.onEnd(() -> reply.cancel(false));
    }
    try {
      return reply.join();
    } catch (RuntimeException failure) {
      lifecycle.checkRunning();
      throw cause(failure) instanceof RuntimeException reason ? reason : failure;
    }
  }

  /** The failure without the wrapper that a dependent future puts around it. */
  public static Throwable cause(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  private static void failIfAny(CompletableFuture<?> future, @Nullable Throwable failure) {
    if (failure != null) {
      future.completeExceptionally(failure);
    }
  }
}
