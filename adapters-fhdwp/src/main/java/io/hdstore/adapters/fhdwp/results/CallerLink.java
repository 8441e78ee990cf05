package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.adapters.fhdwp.link.Connection;
import io.hdstore.adapters.fhdwp.link.Receiver;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A storage node's connection to one return address, which all queries from there share. */
final class CallerLink implements Receiver {
  private static final int MAX_STREAMS = 4096;
  private static final int ENDINGS_KEPT = 64;

  private record Offers(QueryLifecycle lifecycle, Map<Integer, PreparedScan> scans) {}

  private record Ending(long queryId, HdException reason) {}

  private final CompletableFuture<Connection> connected = new CompletableFuture<>();
  private final Map<Long, Offers> queries = new ConcurrentHashMap<>();
  private final Map<Integer, Pump> pumps = new ConcurrentHashMap<>();

  /** Why the latest queries ended, for a caller who opens a scan without having heard. */
  private final Deque<Ending> endings = new ArrayDeque<>();

  private final Executor workers;
  private final Consumer<CallerLink> onEnd;
  private volatile @Nullable HdException loss;

  CallerLink(Executor workers, Consumer<CallerLink> onEnd) {
    this.workers = workers;
    this.onEnd = onEnd;
  }

  ResultSender.Outlet add(long queryId, QueryLifecycle lifecycle) {
    Offers offers = new Offers(lifecycle, new ConcurrentHashMap<>());
    Offers earlier = queries.putIfAbsent(queryId, offers);
    if (earlier != null) {
      // The caller has armed this ID again, so it has left the earlier query.
      earlier.lifecycle().cancel();
      queries.put(queryId, offers);
    }
    lifecycle.onEnd(() -> remove(queryId, offers));
    return (scanId, scan) -> {
      offers.scans().put(scanId, scan);
      HdException lost = loss;
      return lost == null
          ? connected.<@Nullable Void>thenApply(_ -> null)
          : CompletableFuture.<@Nullable Void>failedFuture(lost);
    };
  }

  void close() {
    var _ = connected.thenAccept(Connection::close);
  }

  @Override
  public void opened(Connection connection) {
    connected.complete(connection);
  }

  @Override
  public void received(Frame frame) {
    Pump pump = pumps.get(frame.stream());
    switch (frame.type()) {
      case OPEN -> {
        if (pump != null || frame.stream() == 0) {
          throw frame.unexpected();
        }
        open(frame.stream(), Opening.read(frame));
      }
      case CREDIT -> {
        if (pump != null) {
          pump.grant(frame.reader().getCount(Integer.MAX_VALUE, "bytes of credit"));
        }
      }
      case CLOSE -> {
        if (pump != null) {
          pump.end(null);
        }
      }
      default -> throw frame.unexpected();
    }
  }

  @Override
  public void ended(HdException reason) {
    loss = reason;
    onEnd.accept(this);
    // A caller that was never reached hears that from the offer, and may still want a manifest.
    if (!connected.completeExceptionally(reason)) {
      queries.values().forEach(offers -> offers.lifecycle().fail(reason));
    }
  }

  private void open(int id, Opening opening) {
    Connection connection = connected.join();
    Offers offers = queries.get(opening.queryId());
    PreparedScan scan = offers == null ? null : offers.scans().get(opening.scanId());
    if (offers == null || scan == null) {
      connection.send(Failures.frame(id, whyMissing(opening)));
    } else if (pumps.size() >= MAX_STREAMS) {
      String message = "One caller may read " + MAX_STREAMS + " scans of a node at once";
      connection.send(Failures.frame(id, new HdException(ErrorCode.LIMIT_EXCEEDED, message)));
    } else {
      Pump pump = new Pump(connection, workers, id, opening, scan, () -> pumps.remove(id));
      pumps.put(id, pump);
      if (opening.credit() == 0) {
        pump.end(new PayloadWriter().putLong(0).putLong(0).frame(FrameType.END_OF_BATCH, id));
      } else if (offers.lifecycle().state() != QueryLifecycle.State.RUNNING) {
        pump.end(Failures.frame(id, reasonOf(offers.lifecycle())));
      }
      pump.grant(opening.credit());
    }
  }

  private void remove(long queryId, Offers offers) {
    HdException reason = reasonOf(offers.lifecycle());
    synchronized (endings) {
      endings.addFirst(new Ending(queryId, reason));
      if (endings.size() > ENDINGS_KEPT) {
        endings.removeLast();
      }
    }
    queries.remove(queryId, offers);
    pumps.forEach(
        (id, pump) -> {
          if (pump.queryId() == queryId) {
            pump.end(Failures.frame(id, reason));
          }
        });
  }

  private HdException whyMissing(Opening opening) {
    synchronized (endings) {
      for (Ending ending : endings) {
        if (ending.queryId() == opening.queryId()) {
          return ending.reason();
        }
      }
    }
    return new HdException(
        ErrorCode.UPSTREAM_UNAVAILABLE,
        "it has no scan %d of query %d, and may have restarted"
            .formatted(opening.scanId(), opening.queryId()));
  }

  static HdException reasonOf(QueryLifecycle ended) {
    try {
      ended.checkRunning();
    } catch (HdException reason) {
      return reason;
    }
    throw new IllegalStateException("The query is still running");
  }
}
