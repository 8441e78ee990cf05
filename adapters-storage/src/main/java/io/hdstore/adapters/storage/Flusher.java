package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.LedgerEntry;
import io.hdstore.adapters.storage.log.LogRecord;
import io.hdstore.adapters.storage.log.Logged;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves the log's records into segments, so that queries meet few small blocks. */
final class Flusher {
  private static final long MAX_BYTES = 16 << 20;

  /** At this many times its limits the log makes writers wait. */
  private static final int BACKLOG = 4;

  /** A log with less than this share of its limits is left as it is. */
  private static final double WORTHWHILE = 1.0 / 16;

  /** A log that is not full is flushed after this many polls. */
  private static final int PATIENCE = 10;

  private final Versions versions;
  private final WriteLog log;
  private final SegmentWriter.Settings settings;
  private final int maxWrites;
  private int pollsWaited;

  Flusher(Versions versions, WriteLog log, SegmentWriter.Settings settings, int maxWrites) {
    this.versions = versions;
    this.log = log;
    this.settings = settings;
    this.maxWrites = maxWrites;
  }

  synchronized void poll() {
    if (isFull() || (fullness() >= WORTHWHILE && ++pollsWaited >= PATIENCE)) {
      flush();
    }
  }

  boolean isFull() {
    return fullness() >= 1;
  }

  /** Flushes on the caller's thread if the background has fallen far behind. */
  void makeRoom() {
    if (fullness() >= BACKLOG) {
      poll();
    }
  }

  /** Leaves little for the next owner of the folder to replay. */
  synchronized void flushIfWorthwhile() {
    if (fullness() >= WORTHWHILE) {
      flush();
    }
  }

  /** Leaves none of the dataset's writes so far in the log. */
  synchronized void flush(String datasetId) {
    if (versions.current().logBlocks().containsKey(datasetId)) {
      flush();
    }
  }

  synchronized void flush() {
    long firstLog = log.seal();
    Map<Schema, List<Block>> blocks = new HashMap<>();
    Map<LedgerEntry.Key, LedgerEntry> newest = new HashMap<>();
    Version version = versions.current();
    for (Logged entry : version.logged()) {
      if (entry.logNumber() < firstLog) {
        LogRecord write = entry.write();
        // The writer may have had an older schema.
        Schema dataset = version.generation().named(write.dataset().id()).schema();
        blocks.computeIfAbsent(dataset, _ -> new ArrayList<>()).addAll(write.blocks());
        Optional.ofNullable(write.ledgerEntry()).ifPresent(last -> newest.put(last.key(), last));
      }
    }
    versions.commit(
        new Change(rewrite(blocks), List.of(), List.copyOf(newest.values()), firstLog, null));
    log.deleteBefore(firstLog);
    pollsWaited = 0;
  }

  private Map<Schema, List<SegmentInfo>> rewrite(Map<Schema, List<Block>> blocks) {
    Map<Schema, List<SegmentInfo>> added = new HashMap<>();
    try {
      blocks.forEach(
          (dataset, all) ->
              added.put(dataset, SegmentWriter.rewrite(settings, dataset, all, () -> {})));
      return added;
    } catch (RuntimeException e) {
      added.values().forEach(settings.folder()::delete);
      throw e;
    }
  }

  /** How near the log is to its limit of writes, rows or bytes: 1 at the limit. */
  private double fullness() {
    List<Logged> logged = versions.current().logged();
    double rows = 0;
    double bytes = 0;
    for (Logged entry : logged) {
      rows += (double) entry.write().rows();
      bytes += (double) entry.bytes();
    }
    return Math.max(
        (double) logged.size() / maxWrites,
        Math.max(4 * rows / settings.runWeight(), bytes / MAX_BYTES));
  }
}
