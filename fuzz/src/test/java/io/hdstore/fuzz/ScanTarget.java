package io.hdstore.fuzz;

import io.hdstore.application.scan.SampleScans;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.wire.ScanWire;
import java.util.List;

/** A scan in its wire form. It is refused with an {@link HdException}, or is declined, or runs. */
final class ScanTarget implements Target {
  @Override
  public List<byte[]> seeds() {
    return SampleScans.SCANS.stream().map(ScanWire::write).toList();
  }

  @Override
  public boolean accepts(byte[] input) {
    try {
      return SampleScans.run(ScanWire.read(SampleScans.SCHEMA, input), SampleScans.BLOCK);
    } catch (HdException refusal) {
      return false;
    }
  }

  @Override
  public int allowanceMib() {
    return 32;
  }
}
