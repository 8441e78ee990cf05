package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.application.write.Write;
import java.util.Optional;

/** The RECEIPT frame, which acknowledges a commit or says what the ledger has. */
final class Receipts {
  private Receipts() {}

  static Frame frame(int stream, Optional<Write.Receipt> receipt) {
    PayloadWriter out = new PayloadWriter().putFlag(receipt.isPresent());
    receipt.ifPresent(known -> out.putLong(known.records()).putFlag(known.duplicate()));
    return out.frame(FrameType.RECEIPT, stream);
  }

  static Optional<Write.Receipt> read(Frame frame) {
    PayloadReader in = frame.reader();
    return in.getFlag()
        ? Optional.of(new Write.Receipt(in.getLong(), in.getFlag()))
        : Optional.empty();
  }
}
