package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;

/**
 * Turns rows into segments, for one thread. Rows collect into a run, which is sorted by batch and
 * encoded on the executor while the next run collects. So at most two runs are held.
 */
public final class SegmentWriter implements AutoCloseable {
  /** The heap that a column takes besides its values, which matters when appends are tiny. */
  private static final int COLUMN_OVERHEAD = 64;

  private final Schema dataset;
  private final Executor executor;
  private final Settings settings;
  private final long segmentWeight;
  private final SegmentSequence segments;
  private final Deque<Run> encoding = new ArrayDeque<>();
  private Run collecting = new Run();
  private boolean spilled;

  /**
   * @param runWeight the weight of the rows that are sorted together
   * @param smallWeight what a writer may hold whatever the budget says
   */
  public record Settings(
      SegmentFolder folder, BufferBudget budget, int runWeight, int smallWeight) {}

  private static final class Run {
    final List<Rows> pieces = new ArrayList<>();
    final Deque<FutureTask<EncodedBlock>> blocks = new ArrayDeque<>();
    long rows;
    long valueBytes;
    long heapBytes;

    long heapWeight() {
      return SegmentInfo.weightOf(rows, heapBytes);
    }
  }

  private SegmentWriter(Settings settings, Schema dataset, Executor executor, long segmentWeight) {
    this.settings = settings;
    this.dataset = dataset;
    this.executor = executor;
    this.segmentWeight = segmentWeight;
    this.segments = new SegmentSequence(settings.folder(), dataset);
  }

  /** For rows in any order: each run is a segment, so that runs that overlap can be merged. */
  public static SegmentWriter forWrite(Settings settings, Schema dataset, Executor executor) {
    return new SegmentWriter(settings, dataset, executor, settings.runWeight() / 2);
  }

  /**
   * Writes blocks again as one segment, on this thread. Blocks that start together land in the same
   * run, so the result is close to sorted while only one run is in memory.
   *
   * @param checkpoint runs before each block, and throws to give up
   */
  public static List<SegmentInfo> rewrite(
      Settings settings, Schema dataset, List<? extends Block> blocks, Runnable checkpoint) {
    List<Block> sorted = new ArrayList<>(blocks);
    sorted.sort(
        Comparator.comparing(
            block -> Objects.requireNonNull(block.header().bounds(dataset.batchField()).min())));
    try (SegmentWriter writer =
        new SegmentWriter(settings, dataset, Runnable::run, Long.MAX_VALUE)) {
      for (Block block : sorted) {
        checkpoint.run();
        writer.append(BlockDecoder.rows(dataset, block));
      }
      return writer.finish();
    }
  }

  public void append(Rows rows) {
    int from = 0;
    long bytes = rows.bytes();
    while (from < rows.size()) {
      long room = settings.runWeight() - collecting.heapWeight();
      long fitting = room * rows.size() / SegmentInfo.weightOf(rows.size(), bytes);
      int to = from + Math.clamp(fitting, 1, rows.size() - from);
      Rows piece = rows.slice(from, to);
      collect(piece, piece.size() == rows.size() ? bytes : piece.bytes());
      if (to < rows.size() || collecting.heapWeight() >= settings.runWeight()) {
        spill();
      }
      from = to;
    }
    keepWithinBudget();
  }

  /** Whether the rows are too few to deserve a file. */
  public boolean isSmall() {
    return !spilled
        && SegmentInfo.weightOf(collecting.rows, collecting.valueBytes) < settings.smallWeight();
  }

  /** The rows of a small write as blocks on the heap. */
  public List<EncodedBlock> encodeSmall() {
    return collecting.rows == 0
        ? List.of()
        : BlockEncoder.plan(dataset, collecting.pieces).stream()
            .map(BlockEncoder.Plan::encode)
            .toList();
  }

  /** Makes the segments durable. From here on the caller must publish or delete them. */
  public List<SegmentInfo> finish() {
    spill();
    writeAllBut(0);
    return segments.finish();
  }

  /** Discards whatever {@link #finish} did not hand over. */
  @Override
  public void close() {
    encoding.add(collecting);
    collecting = new Run();
    for (Run run : encoding) {
      run.blocks.forEach(block -> block.cancel(false));
      settings.budget().add(-run.heapBytes);
    }
    encoding.clear();
    segments.discard();
  }

  private void collect(Rows piece, long valueBytes) {
    long heapBytes = valueBytes + (long) COLUMN_OVERHEAD * piece.columns().size();
    collecting.pieces.add(piece);
    collecting.rows += piece.size();
    collecting.valueBytes += valueBytes;
    collecting.heapBytes += heapBytes;
    settings.budget().add(heapBytes);
  }

  private void keepWithinBudget() {
    if (settings.budget().isExceeded()) {
      writeAllBut(0);
      if (settings.budget().isExceeded() && collecting.heapWeight() >= settings.smallWeight()) {
        spill();
        writeAllBut(0);
      }
    }
  }

  private void spill() {
    Run run = collecting;
    if (run.rows == 0) {
      return;
    }
    spilled = true;
    encoding.add(run);
    collecting = new Run();
    BufferBudget budget = settings.budget();
    for (BlockEncoder.Plan plan :
        budget.withScratch(() -> BlockEncoder.plan(dataset, List.copyOf(run.pieces)))) {
      FutureTask<EncodedBlock> task = new FutureTask<>(() -> budget.withScratch(plan::encode));
      run.blocks.add(task);
      try {
        executor.execute(task);
      } catch (RejectedExecutionException busy) {
        task.run();
      }
    }
    run.pieces.clear();
    writeAllBut(1);
  }

  private void writeAllBut(int runs) {
    while (encoding.size() > runs) {
      Run run = encoding.getFirst();
      long weight = SegmentInfo.weightOf(run.rows, run.valueBytes);
      // A short last run joins the segment before it, and leaves nothing to merge.
      if (weight >= segmentWeight || segments.current().weight() >= 2L * settings.runWeight()) {
        segments.endIfAtLeast(segmentWeight);
      }
      SegmentOutput output = segments.current();
      output.addWeight(weight);
      while (!run.blocks.isEmpty()) {
        output.add(helpUntilDone(run.blocks.getFirst()));
        run.blocks.removeFirst();
      }
      settings.budget().add(-encoding.removeFirst().heapBytes);
    }
  }

  /** Encodes the blocks that no other thread has started, until this one is ready. */
  private EncodedBlock helpUntilDone(FutureTask<EncodedBlock> wanted) {
    for (Run run : encoding) {
      for (FutureTask<EncodedBlock> task : run.blocks) {
        if (!wanted.isDone()) {
          task.run();
        }
      }
    }
    return Tasks.await(wanted);
  }
}
