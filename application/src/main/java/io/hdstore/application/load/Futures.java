package io.hdstore.application.load;

import io.hdstore.domain.error.ErrorCode;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Waits for the work that a load gave to its executor. */
public final class Futures {
  private Futures() {}

  public static <T> T resultOf(FutureTask<T> task) {
    try {
      return task.get();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new Refusal(ErrorCode.QUERY_CANCELLED, null, "the load was interrupted");
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(failure.getCause());
    }
  }
}
