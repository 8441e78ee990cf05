package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;

/**
 * A caller's request to read a scan.
 *
 * @param credit what the node may send before it gets more; 0 asks only for the statistics
 */
record Opening(long queryId, int scanId, int credit, boolean verifyHash) {
  static final int MAX_CREDIT = 2 << 20;

  static Opening read(Frame frame) {
    PayloadReader in = frame.reader();
    return new Opening(
        in.getLong(), in.getInt(), in.getCount(MAX_CREDIT, "bytes of credit"), in.getFlag());
  }

  Frame frame(int stream) {
    return new PayloadWriter()
        .putLong(queryId)
        .putInt(scanId)
        .putInt(credit)
        .putFlag(verifyHash)
        .frame(FrameType.OPEN, stream);
  }
}
