package io.hdstore.spark.client;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.jspecify.annotations.Nullable;

/**
 * A response's body. Unlike the JDK's input stream, it stops waiting when its task is killed or the
 * server falls silent, and it keeps its last bytes, where a failure is explained.
 */
final class Body implements Flow.Subscriber<List<ByteBuffer>>, ReadableByteChannel {
  private static final int BUFFERS_AHEAD = 64;
  private static final int BUFFERS_KEPT = 8;
  private static final long POLL_MILLIS = 100;
  private static final long SILENCE_MINUTES = 60;

  private final Deque<ByteBuffer> waiting = new ArrayDeque<>();
  private final Deque<ByteBuffer> latest = new ArrayDeque<>();
  private Flow.@Nullable Subscription subscription;
  private @Nullable IOException failure;
  private boolean paused;
  private boolean ended;
  private boolean closed;

  @Override
  public void onSubscribe(Flow.Subscription given) {
    boolean unwanted;
    synchronized (this) {
      subscription = given;
      unwanted = closed;
    }
    if (unwanted) {
      given.cancel();
    } else {
      given.request(1);
    }
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    synchronized (this) {
      for (ByteBuffer buffer : buffers) {
        if (buffer.hasRemaining()) {
          waiting.add(buffer);
          latest.add(buffer.duplicate());
        }
      }
      while (latest.size() > BUFFERS_KEPT) {
        latest.remove();
      }
      paused = true;
      notifyAll();
    }
    resumeIfRoom();
  }

  @Override
  public synchronized void onError(Throwable reason) {
    if (!ended) {
      Throwable cause =
          reason instanceof CompletionException && reason.getCause() != null
              ? reason.getCause()
              : reason;
      String words = Objects.requireNonNullElse(cause.getMessage(), "The connection failed");
      boolean silence =
          cause instanceof InterruptedIOException || cause instanceof HttpTimeoutException;
      failure = silence ? new InterruptedIOException(words) : new IOException(words);
      failure.initCause(cause);
      onComplete();
    }
  }

  @Override
  public synchronized void onComplete() {
    ended = true;
    notifyAll();
  }

  /** Waits for a byte or for the end. */
  boolean hasMore() throws IOException {
    return next() != null;
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    ByteBuffer source = next();
    if (source == null) {
      return -1;
    }
    int length = Math.min(source.remaining(), target.remaining());
    target.put(source.slice(source.position(), length));
    source.position(source.position() + length);
    return length;
  }

  /** The last bytes, after some more have been skipped: an error body follows a cut at once. */
  byte[] ending() {
    try {
      for (int skipped = 0; skipped < BUFFERS_AHEAD; skipped++) {
        ByteBuffer buffer = next();
        if (buffer == null) {
          break;
        }
        buffer.position(buffer.limit());
      }
    } catch (IOException expected) {
      // The server cuts the connection after the error body.
    }
    synchronized (this) {
      ByteBuffer all = ByteBuffer.allocate(latest.stream().mapToInt(ByteBuffer::remaining).sum());
      latest.forEach(buffer -> all.put(buffer.duplicate()));
      return all.array();
    }
  }

  @Override
  public synchronized boolean isOpen() {
    return !closed;
  }

  @Override
  public void close() {
    Flow.Subscription unfinished;
    synchronized (this) {
      closed = true;
      unfinished = ended ? null : subscription;
    }
    if (unfinished != null) {
      unfinished.cancel();
    }
  }

  private @Nullable ByteBuffer next() throws IOException {
    synchronized (this) {
      while (!waiting.isEmpty() && !waiting.element().hasRemaining()) {
        waiting.remove();
      }
    }
    resumeIfRoom();
    return await();
  }

  private synchronized @Nullable ByteBuffer await() throws IOException {
    long start = System.nanoTime();
    while (waiting.isEmpty() && !ended) {
      TaskContext task = TaskContext.get();
      if (task != null && task.isInterrupted()) {
        throw new TaskKilledException("The task was killed while it waited for hdstore");
      }
      if (System.nanoTime() - start > TimeUnit.MINUTES.toNanos(SILENCE_MINUTES)) {
        onError(new InterruptedIOException("Nothing came for " + SILENCE_MINUTES + " minutes"));
      }
      try {
        wait(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("The thread was interrupted");
      }
    }
    if (waiting.isEmpty() && failure != null) {
      throw failure;
    }
    return waiting.peek();
  }

  /** The client may deliver on this very thread, so no lock is held. */
  private void resumeIfRoom() {
    Flow.Subscription source;
    synchronized (this) {
      source = paused && waiting.size() < BUFFERS_AHEAD ? subscription : null;
      paused &= source == null;
    }
    if (source != null) {
      source.request(1);
    }
  }
}
