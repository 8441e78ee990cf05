package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The new segments of one write or merge. Each is synced while the next is written. */
final class SegmentSequence {
  private final SegmentFolder folder;
  private final Schema dataset;
  private final List<SegmentInfo> finished = new ArrayList<>();
  private @Nullable SegmentOutput writing;
  private @Nullable SegmentOutput syncing;
  private Future<?> sync = CompletableFuture.completedFuture(0);

  SegmentSequence(SegmentFolder folder, Schema dataset) {
    this.folder = folder;
    this.dataset = dataset;
  }

  SegmentOutput current() {
    if (writing == null) {
      writing = new SegmentOutput(folder, dataset);
    }
    return writing;
  }

  /** Ends the current segment if it has this weight. */
  void endIfAtLeast(long weight) {
    SegmentOutput output = writing;
    if (output != null && output.weight() >= weight) {
      finished.add(output.finish());
      var _ = Tasks.await(sync);
      FutureTask<Integer> task = new FutureTask<>(output::syncAndClose, 0);
      Thread.ofPlatform().daemon().name("hdstore-sync").start(task);
      sync = task;
      syncing = output;
      writing = null;
    }
  }

  /** Makes every segment durable, and hands them over to the caller. */
  List<SegmentInfo> finish() {
    endIfAtLeast(0);
    if (!finished.isEmpty()) {
      folder.sync();
    }
    var _ = Tasks.await(sync);
    syncing = null;
    List<SegmentInfo> segments = List.copyOf(finished);
    finished.clear();
    return segments;
  }

  /** Deletes whatever was not handed over. */
  void discard() {
    if (writing != null) {
      writing.discard();
      writing = null;
    }
    if (syncing != null) {
      try {
        var _ = Tasks.await(sync);
      } catch (HdException failed) {
        syncing.discard();
      }
      syncing = null;
    }
    folder.delete(finished);
    finished.clear();
  }
}
