package io.hdstore.adapters.fhdwp.results;

import static io.hdstore.adapters.fhdwp.link.Turn.turn;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.fhdwp.columns.Piece;
import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.adapters.fhdwp.link.MemoryPeer;
import io.hdstore.adapters.fhdwp.link.Purpose;
import io.hdstore.adapters.fhdwp.link.Turn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.fuzz.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Valid frames in any order, to the listener for results, while its caller opens and closes
 * streams. Each byte is a {@link Turn}. A stream gives all its rows, or fails.
 */
public final class ResultOrderTarget implements Target {
  private static final Piece ROW = Piece.at(Rows.of(Column.Longs.of(1)), 0);

  private enum Step {
    HELLO,
    PING,
    STATISTICS,
    COLUMNS,
    END_AT_NONE,
    END_AT_ONE,
    END_AT_TWO,
    ERROR,
    CREDIT,
    WELCOME,
    CLOSE,
    CALLER_OPENS,
    CALLER_CLOSES,
    TICK,
    LEAVE
  }

  private static final Map<Step, Frame> FRAMES =
      Map.ofEntries(
          Map.entry(Step.HELLO, MemoryPeer.hello(Purpose.RESULTS)),
          Map.entry(Step.PING, Frame.empty(FrameType.PING, 0)),
          Map.entry(Step.STATISTICS, Statistics.frame(0, ScanStats.NONE)),
          Map.entry(Step.COLUMNS, ROW.writeTo(ROW.newPayload()).frame(FrameType.COLUMNS, 0)),
          Map.entry(Step.END_AT_NONE, end(0)),
          Map.entry(Step.END_AT_ONE, end(1)),
          Map.entry(Step.END_AT_TWO, end(2)),
          Map.entry(Step.ERROR, Failures.frame(0, Frame.malformed("it is a test"))),
          Map.entry(Step.CREDIT, Frame.credit(0, 1)),
          Map.entry(Step.WELCOME, Frame.empty(FrameType.WELCOME, 0)),
          Map.entry(Step.CLOSE, Frame.empty(FrameType.CLOSE, 0)));

  /** A stream, and what the protocol says of it. */
  private static final class Reading {
    final IncomingStream stream;
    long sent;
    boolean ended;
    boolean whole;
    boolean closed;

    Reading(IncomingStream stream) {
      this.stream = stream;
    }

    void take(Step step) {
      if (step == Step.COLUMNS) {
        sent++;
      } else if (step != Step.STATISTICS && step != Step.PING) {
        ended = true;
        whole =
            FRAMES.get(step).type() == FrameType.END_OF_BATCH
                && FRAMES.get(step).reader().getLong() == sent;
      }
    }

    /** Once its connection is gone, reading never waits. */
    void check() {
      long rows = 0;
      try {
        for (Rows next = stream.next(); next != null; next = stream.next()) {
          rows += next.size();
        }
      } catch (HdException failure) {
        assertThat(whole).as("a whole stream failed: %s", failure).isFalse();
        return;
      }
      assertThat(whole).as("a stream ended without its count").isTrue();
      assertThat(rows).isEqualTo(sent);
    }
  }

  @Override
  public List<byte[]> seeds() {
    return List.of(
        new byte[] {
          turn(Step.HELLO, 0), turn(Step.CALLER_OPENS, 0), turn(Step.CALLER_OPENS, 0),
              turn(Step.STATISTICS, 1),
          turn(Step.COLUMNS, 1), turn(Step.COLUMNS, 2), turn(Step.TICK, 0),
              turn(Step.CALLER_CLOSES, 2),
          turn(Step.COLUMNS, 2), turn(Step.END_AT_ONE, 1)
        });
  }

  @Override
  public boolean accepts(byte[] input) {
    Map<String, NodeLink> links = new HashMap<>();
    MemoryPeer node = new MemoryPeer(Purpose.RESULTS, new NodeLink(MemoryPeer.TLS, links));
    Map<Integer, Reading> readings = new HashMap<>();
    for (byte choice : input) {
      Turn<Step> turn = Turn.of(choice, Step.values());
      Step step = turn.step();
      int stream = turn.stream();
      Reading reading = readings.get(stream);
      boolean live = node.isConnected() && !node.wasRefused();
      switch (step) {
        case CALLER_OPENS -> {
          for (NodeLink link : List.copyOf(links.values())) {
            var opening = new Opening(1, 1, Opening.MAX_CREDIT, false);
            readings.put(readings.size() + 1, new Reading(link.open(opening, _ -> {})));
          }
        }
        case CALLER_CLOSES -> {
          if (reading != null) {
            reading.closed = true;
            reading.stream.close();
          }
        }
        case TICK -> node.tick();
        case LEAVE -> node.leave();
        default -> {
          boolean greeted = !links.isEmpty();
          node.send(FRAMES.get(step), stream);
          if (live && reading != null && !reading.ended) {
            reading.take(step);
          } else if (live && greeted && reading == null && step != Step.PING) {
            assertThat(links).as("%s came unasked, and the link stands", step).isEmpty();
          }
        }
      }
    }
    boolean refused = node.wasRefused();
    node.leave();
    assertThat(links).isEmpty();
    readings.values().stream().filter(reading -> !reading.closed).forEach(Reading::check);
    return !refused;
  }

  private static Frame end(long rows) {
    return new PayloadWriter().putLong(rows).putLong(0).frame(FrameType.END_OF_BATCH, 0);
  }
}
