package io.hdstore.adapters.fhdwp.writes;

import static io.hdstore.adapters.fhdwp.link.Turn.turn;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.adapters.fhdwp.link.MemoryPeer;
import io.hdstore.adapters.fhdwp.link.Purpose;
import io.hdstore.adapters.fhdwp.link.Turn;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Valid frames in any order, to the listener for writes. Each byte is a {@link Turn}. Only what the
 * protocol commits may be committed, and a frame out of place gets an error.
 */
public final class WriteOrderTarget implements io.hdstore.fuzz.Target {
  private static final Schema SCHEMA = WriteSeeds.SCHEMAS.getFirst();
  private static final Rows ROW = Rows.of(Column.Longs.of(1), Column.Longs.of(1));

  private enum Step {
    HELLO,
    PING,
    BEGIN,
    COLUMNS,
    ASK_RECEIPT,
    END_OF_BATCH,
    BAD_BATCH,
    WELCOME,
    CREDIT,
    RECEIPT,
    CLOSE,
    ERROR,
    /** The listener's worker takes the frames that wait. */
    WORK,
    TICK,
    LEAVE
  }

  private static final Map<Step, Frame> FRAMES =
      Map.ofEntries(
          Map.entry(Step.HELLO, MemoryPeer.hello(Purpose.WRITES)),
          Map.entry(Step.PING, Frame.empty(FrameType.PING, 0)),
          Map.entry(
              Step.BEGIN,
              new Beginnings().frame(Target.PROXY, Map.of(), WriteRequest.of(SCHEMA, null))),
          Map.entry(Step.COLUMNS, Chunk.ofColumns(null, ROW).getFirst().frame),
          Map.entry(Step.ASK_RECEIPT, Frame.empty(FrameType.ASK_RECEIPT, 0)),
          Map.entry(
              Step.END_OF_BATCH, new PayloadWriter().putLong(0).frame(FrameType.END_OF_BATCH, 0)),
          Map.entry(Step.BAD_BATCH, Frame.empty(FrameType.BAD_BATCH, 0)),
          Map.entry(Step.WELCOME, Frame.empty(FrameType.WELCOME, 0)),
          Map.entry(Step.CREDIT, Frame.credit(0, 1)),
          Map.entry(Step.RECEIPT, Receipts.frame(0, Optional.empty())),
          Map.entry(Step.CLOSE, Frame.empty(FrameType.CLOSE, 0)),
          Map.entry(Step.ERROR, Failures.frame(0, Frame.malformed("it is a test"))));

  @Override
  public List<byte[]> seeds() {
    return List.of(
        new byte[] {
          turn(Step.HELLO, 0), turn(Step.BEGIN, 1), turn(Step.WORK, 0), turn(Step.COLUMNS, 1),
          turn(Step.TICK, 0), turn(Step.ASK_RECEIPT, 1), turn(Step.END_OF_BATCH, 1),
              turn(Step.BEGIN, 2),
          turn(Step.COLUMNS, 2), turn(Step.BAD_BATCH, 2), turn(Step.BEGIN, 3),
              turn(Step.END_OF_BATCH, 3)
        });
  }

  @Override
  public boolean accepts(byte[] input) {
    List<Counted> writes = new ArrayList<>();
    Deque<Runnable> work = new ArrayDeque<>();
    Inflow inflow =
        new Inflow(
            work::add,
            MemoryPeer.TLS,
            _ -> {
              writes.add(new Counted());
              return writes.getLast();
            });
    MemoryPeer peer = new MemoryPeer(Purpose.WRITES, inflow);
    Model model = new Model();
    for (byte choice : input) {
      Turn<Step> turn = Turn.of(choice, Step.values());
      Step step = turn.step();
      int stream = turn.stream();
      switch (step) {
        case WORK -> run(work);
        case TICK -> peer.tick();
        case LEAVE -> peer.leave();
        default -> {
          model.take(step, stream, !writes.isEmpty());
          peer.send(FRAMES.get(step), stream);
        }
      }
    }
    run(work);
    boolean refused = peer.wasRefused();
    List<Long> committed =
        writes.stream().filter(write -> write.committed).map(write -> write.rows).toList();
    List<Long> receipts =
        peer.replies().stream()
            .filter(frame -> frame.type() == FrameType.RECEIPT)
            .flatMap(frame -> Receipts.read(frame).stream())
            .map(Write.Receipt::records)
            .toList();
    assertThat(committed).isEqualTo(model.commits.stream().limit(committed.size()).toList());
    assertThat(receipts).isEqualTo(committed.stream().limit(receipts.size()).toList());
    if (refused) {
      assertThat(model.broken).as("a frame was out of place").isTrue();
      assertThat(peer.replies().getLast().stream()).as("the error's stream").isZero();
    } else if (peer.isConnected()) {
      assertThat(model.broken).as("a frame out of place went unanswered").isFalse();
      assertThat(receipts).isEqualTo(model.commits);
    }
    peer.leave();
    run(work);
    assertThat(inflow.finished()).isDone();
    assertThat(writes).allMatch(write -> write.closed);
    return !refused;
  }

  private static void run(Deque<Runnable> work) {
    while (!work.isEmpty()) {
      work.remove().run();
    }
  }

  /** The protocol as docs/fhdwp.md gives it. An input is too short to use up granted credit. */
  private static final class Model {
    final List<Long> commits = new ArrayList<>();
    boolean broken;
    private boolean greeted;
    private boolean begun;
    private int open;
    private long rows;

    void take(Step step, int stream, boolean granted) {
      broken = broken || !follows(step, stream, granted);
    }

    private boolean follows(Step step, int stream, boolean granted) {
      if (!greeted) {
        greeted = true;
        return step == Step.HELLO && stream == 0;
      }
      if (step == Step.PING) {
        return true;
      }
      if (stream == 0 || (begun && !granted)) {
        return false;
      }
      if (open == 0) {
        begun = true;
        open = stream;
        rows = 0;
        return step == Step.BEGIN;
      }
      if (stream != open) {
        return false;
      }
      switch (step) {
        case COLUMNS -> rows++;
        case ASK_RECEIPT -> {}
        case BAD_BATCH -> open = 0;
        case END_OF_BATCH -> {
          commits.add(rows);
          open = 0;
        }
        default -> {
          return false;
        }
      }
      return true;
    }
  }

  /** A misuse throws an error that does not blame the peer, and so is a finding. */
  private static final class Counted implements Write {
    long rows;
    boolean committed;
    boolean closed;

    @Override
    public Optional<Receipt> earlierReceipt() {
      return Optional.empty();
    }

    @Override
    public void append(Rows more) {
      assertThat(committed || closed).isFalse();
      rows += more.size();
    }

    @Override
    public void append(BatchId batch, Rows more) {
      append(more);
    }

    @Override
    public Receipt commit() {
      assertThat(committed || closed).isFalse();
      committed = true;
      return new Receipt(rows, false);
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
