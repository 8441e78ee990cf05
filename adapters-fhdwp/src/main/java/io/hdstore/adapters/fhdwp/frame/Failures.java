package io.hdstore.adapters.fhdwp.frame;

import io.hdstore.application.fault.Faults;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanDeclined;
import java.util.Arrays;

/** Carries a failure in an ERROR frame, so that the other end throws what this one caught. */
public final class Failures {
  private static final String DECLINED = "scan_declined";

  private Failures() {}

  public static Frame frame(int stream, Throwable failure) {
    PayloadWriter out = new PayloadWriter();
    if (failure instanceof ScanDeclined) {
      out.putText(DECLINED).putText(String.valueOf(failure.getMessage()));
    } else {
      HdException known = Faults.explain(failure);
      out.putText(known.code().label()).putText(known.getMessage());
    }
    out.putFlag(failure instanceof InvalidRecord);
    if (failure instanceof InvalidRecord record) {
      out.putLong(record.position()).putText(record.field()).putText(record.reason());
    }
    return out.frame(FrameType.ERROR, stream);
  }

  public static RuntimeException read(Frame frame) {
    PayloadReader in = frame.reader();
    String label = in.getText();
    String message = in.getText();
    if (in.getFlag()) {
      return new InvalidRecord(in.getLong(), in.getText(), in.getText());
    }
    if (label.equals(DECLINED)) {
      return new ScanDeclined(message);
    }
    return new HdException(
        Arrays.stream(ErrorCode.values())
            .filter(code -> code.label().equals(label))
            .findFirst()
            .orElse(ErrorCode.INTERNAL_ERROR),
        message);
  }
}
