package io.hdstore.adapters.flight;

import io.grpc.Context;
import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/**
 * The batches that a client sends. Arrow's stream can wait for ever on one that has gone or sends
 * them out of order, so each wait is interrupted when the call ends or stays silent.
 */
final class Upload {
  private final FlightStream stream;
  private final Silence silence;
  private @Nullable Thread waiter;
  private @Nullable HdException ending;

  Upload(FlightStream stream, Silence silence) {
    this.stream = stream;
    this.silence = silence;
    Context.current()
        .addListener(
            call ->
                end(
                    call.cancellationCause() instanceof HdException refusal
                        ? refusal
                        : new HdException(ErrorCode.QUERY_CANCELLED, "The upload was cancelled")),
            Runnable::run);
  }

  FlightDescriptor descriptor() {
    return await(stream::getDescriptor);
  }

  /** Moves to the next batch. False means that the client has said that it sent them all. */
  boolean next() {
    return await(stream::next);
  }

  /** The columns and the current batch, once {@link #next()} has returned. */
  VectorSchemaRoot batch() {
    if (!stream.hasRoot()) {
      throw HdException.invalid("The upload has no Arrow schema");
    }
    return await(stream::getRoot);
  }

  DictionaryProvider dictionaries() {
    return stream.getDictionaryProvider();
  }

  synchronized void checkRunning() {
    if (ending != null) {
      throw ending;
    }
  }

  private <T> T await(Supplier<T> step) {
    beginWaiting();
    Future<?> alarm = silence.then(this::timeOut);
    try {
      return step.get();
    } catch (RuntimeException failure) {
      checkRunning();
      // Arrow reports damaged input with unchecked exceptions of every kind.
      throw HdException.invalid(
          "Cannot read the upload as Arrow batches: " + Faults.reason(failure, "it is damaged"));
    } finally {
      alarm.cancel(false);
      endWaiting();
    }
  }

  private synchronized void beginWaiting() {
    checkRunning();
    waiter = Thread.currentThread();
  }

  /** An interrupt must not reach the files that this thread writes next. */
  private synchronized void endWaiting() {
    waiter = null;
    var _ = Thread.interrupted();
  }

  private void timeOut() {
    end(
        new HdException(
            ErrorCode.QUERY_TIMEOUT,
            "The upload was silent for " + silence.limit().toMillis() + " ms, and is dropped"));
  }

  private synchronized void end(HdException reason) {
    ending = Objects.requireNonNullElse(ending, reason);
    if (waiter != null) {
      waiter.interrupt();
    }
  }
}
