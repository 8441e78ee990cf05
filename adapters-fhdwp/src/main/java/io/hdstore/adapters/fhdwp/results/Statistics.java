package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.domain.query.ScanStats;

/** The STATISTICS frame. */
final class Statistics {
  private Statistics() {}

  static Frame frame(int stream, ScanStats stats) {
    return new PayloadWriter()
        .putLong(stats.blocks())
        .putLong(stats.skippedByWindow())
        .putLong(stats.skippedByBounds())
        .putLong(stats.skippedByValues())
        .putLong(stats.skippedByBloom())
        .putLong(stats.skippedByLimit())
        .putLong(stats.summarized())
        .putLong(stats.scanned())
        .putLong(stats.rowsScanned())
        .putLong(stats.rowsReturned())
        .frame(FrameType.STATISTICS, stream);
  }

  static ScanStats read(Frame frame) {
    PayloadReader in = frame.reader();
    return new ScanStats(
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong());
  }
}
