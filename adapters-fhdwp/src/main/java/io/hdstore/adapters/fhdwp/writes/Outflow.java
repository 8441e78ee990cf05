package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.link.Connection;
import io.hdstore.adapters.fhdwp.link.Receiver;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's end of a connection. One thread at a time sends, and waits for credit and replies. */
final class Outflow implements Receiver {
  private final Consumer<Outflow> onEnd;
  private @Nullable Connection connection;
  private @Nullable RuntimeException failure;
  private @Nullable Frame reply;
  private long credit = 1;
  private int stream;

  Outflow(Consumer<Outflow> onEnd) {
    this.onEnd = onEnd;
  }

  /** Starts the next write. On a new connection it waits until that is admitted. */
  synchronized void begin(Frame beginning) {
    stream = stream == -1 ? 1 : stream + 1;
    send(beginning);
    await(() -> credit > 0);
  }

  synchronized void send(Frame frame) {
    await(() -> connection != null && credit > 0);
    credit -= frame.cost();
    Objects.requireNonNull(connection).send(new Frame(frame.type(), stream, frame.payload()));
  }

  synchronized Optional<Write.Receipt> ask(Frame question) {
    send(question);
    await(() -> reply != null);
    Frame answer = Objects.requireNonNull(reply);
    reply = null;
    return Receipts.read(answer);
  }

  /** Discards the write without waiting, and says whether the connection can carry another. */
  synchronized boolean discard() {
    if (failure != null || credit <= 0) {
      return false;
    }
    send(Frame.empty(FrameType.BAD_BATCH, stream));
    return true;
  }

  synchronized void close() {
    if (connection != null) {
      connection.close();
    }
  }

  @Override
  public synchronized void opened(Connection opened) {
    connection = opened;
    if (failure != null) {
      opened.close();
    }
    notifyAll();
  }

  @Override
  public synchronized void received(Frame frame) {
    switch (frame.type()) {
      case CREDIT -> credit += frame.reader().getCount(Integer.MAX_VALUE, "bytes of credit");
      case RECEIPT -> {
        if (frame.stream() != stream || reply != null) {
          throw frame.unexpected();
        }
        reply = frame;
      }
      case ERROR -> fail(Failures.read(frame));
      default -> throw frame.unexpected();
    }
    notifyAll();
  }

  @Override
  public void ended(HdException reason) {
    fail(reason);
  }

  private synchronized void fail(RuntimeException reason) {
    failure = failure == null ? reason : failure;
    onEnd.accept(this);
    close();
    notifyAll();
  }

  /** A reply that has come counts, even if the connection was lost just after it. */
  private void await(BooleanSupplier condition) {
    while (reply == null && failure == null && !condition.getAsBoolean()) {
      try {
        wait();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        fail(new HdException(ErrorCode.QUERY_CANCELLED, "The write was interrupted"));
      }
    }
    if (failure != null && reply == null) {
      throw failure;
    }
  }
}
