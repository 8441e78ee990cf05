package io.hdstore.contract;

import static io.hdstore.contract.Events.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link ResultSender} and {@link ResultListener} do together. */
public abstract class ResultsContract {
  protected static final String NODE = "node-1";

  /** The query as its caller and its node know it. */
  protected final QueryLifecycle atCaller = new QueryLifecycle();

  protected final QueryLifecycle atNode = new QueryLifecycle();

  private ResultListener.Inbox inbox;
  private ResultSender.Outlet outlet;

  protected abstract ResultListener listener();

  /** The sender of the node {@link #NODE}. */
  protected abstract ResultSender sender();

  @Test
  void aScanCanBeReadAgainAndBringsItsStatistics() {
    PreparedScan scan = offer(1, new Counting(7, 1000));
    assertThat(scan.rowBound()).isEqualTo(7000);
    assertThat(scan.stats().blocks()).isEqualTo(7);
    for (int reading = 0; reading < 2; reading++) {
      assertThat(Events.count(drain(scan.open()))).isEqualTo(Map.of(1, 7000));
      assertThat(scan.stats().rowsReturned()).isEqualTo(7000);
    }
  }

  @Test
  void anEmptyScanEnds() {
    assertThat(drain(offer(1, new Counting(0, 1)).open())).isEmpty();
  }

  @Test
  void severalThreadsShareOneStream() {
    RowStream stream = offer(1, new Counting(3, 100_000)).open();
    List<Rows> all = Events.together(3, _ -> drain(stream)).stream().flatMap(List::stream).toList();
    assertThat(Events.count(all)).isEqualTo(Map.of(1, 300_000));
  }

  @Test
  void aLaterOfferReplacesOneThatIsUnread() {
    offer(1, new Counting(1, 5));
    assertThat(Events.count(drain(offer(1, new Counting(1, 9)).open()))).isEqualTo(Map.of(1, 9));
  }

  @Test
  void aStalledReaderStopsItsScanAndNoOther() {
    Counting endless = new Counting(Integer.MAX_VALUE, 10_000);
    try (RowStream stalled = offer(1, endless).open()) {
      assertThat(stalled.next()).isNotNull();
      assertThat(Events.count(drain(offer(2, new Counting(80, 10_000)).open())))
          .isEqualTo(Map.of(1, 800_000));
      assertThat(endless.stats().rowsReturned()).isLessThan(400_000);
    }
    await().untilTrue(endless.closed);
  }

  @Test
  void aFailureKeepsItsKindAndItsWords() {
    Counting scan = new Counting(3, 10);
    scan.failure = new ScanDeclined("it might overflow");
    assertThatThrownBy(() -> drain(offer(1, scan).open()))
        .isInstanceOf(ScanDeclined.class)
        .hasMessage("it might overflow");
    scan.failure = new HdException(ErrorCode.DAMAGED_FILE, "a.seg is damaged");
    assertThat(assertFails(ErrorCode.DAMAGED_FILE, () -> drain(offer(2, scan).open())))
        .hasMessage("a.seg is damaged");
  }

  @Test
  void theNodesEndingReachesTheReader() {
    PreparedScan scan = offer(1, new Counting(Integer.MAX_VALUE, 1000));
    RowStream stream = scan.open();
    assertThat(stream.next()).isNotNull();
    atNode.timeOut(Duration.ofSeconds(1));
    assertFails(ErrorCode.QUERY_TIMEOUT, () -> drain(stream));
    assertFails(ErrorCode.QUERY_TIMEOUT, () -> drain(scan.open()));
  }

  @Test
  void anIdIsArmedOnceAtATime() {
    listener().arm(5, atCaller);
    assertFails(ErrorCode.INVALID_REQUEST, () -> listener().arm(5, new QueryLifecycle()));
    atCaller.complete();
    assertThat(listener().arm(5, new QueryLifecycle())).isNotNull();
  }

  protected static QueryRequest request(long id, ReturnAddress address) {
    return new QueryRequest(id, address, 1, 1 << 20, true, Set.of());
  }

  /** Offers the scan at the node, and gives it as the caller sees it. */
  protected final PreparedScan offer(int id, PreparedScan scan) {
    if (inbox == null) {
      inbox = listener().arm(1, atCaller);
      outlet = sender().connect(request(1, listener().address()), NODE, atNode);
    }
    outlet.offer(id, scan).join();
    return inbox.scan(id, new Share(NODE, scan.rowBound(), FilterVerdict.NONE));
  }

  protected static List<Rows> drain(RowStream stream) {
    return Stream.generate(stream::next).takeWhile(Objects::nonNull).toList();
  }

  /** Gives numbered events in steps, and then its failure if it has one. */
  protected final class Counting implements PreparedScan {
    public final AtomicBoolean closed = new AtomicBoolean();
    private final AtomicInteger step = new AtomicInteger();
    private final int steps;
    private final int size;
    private volatile RuntimeException failure;

    public Counting(int steps, int size) {
      this.steps = steps;
      this.size = size;
    }

    @Override
    public long rowBound() {
      return (long) steps * size;
    }

    @Override
    public ScanStats stats() {
      return new ScanStats(steps, 0, 0, 0, 0, 0, 0, 0, 0, (long) step.get() * size);
    }

    @Override
    public RowStream open() {
      step.set(0);
      return new RowStream() {
        @Override
        public synchronized Rows next() {
          atNode.checkRunning();
          if (step.get() < steps) {
            int from = step.getAndIncrement() * size;
            return Events.rows(1, from, from + size, row -> row);
          }
          if (failure != null) {
            throw failure;
          }
          return null;
        }

        @Override
        public void close() {
          closed.set(true);
        }
      };
    }
  }
}
