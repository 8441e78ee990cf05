package io.hdstore.application.load;

import java.util.Locale;

/** The formats that can be loaded. Each may be gzipped. */
public enum FileFormat {
  CSV,
  TSV,
  JSONL,
  PARQUET,
  ARROW,
  NFDUMP,
  AWS_VPC,
  ZEEK,
  SURICATA,
  GOFLOW2,
  DFTRACER;

  /** The name that users give. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether it is some tool's flows, in whichever of the plain formats the tool writes. */
  public boolean holdsFlows() {
    return FlowFormats.named(this) != null;
  }
}
