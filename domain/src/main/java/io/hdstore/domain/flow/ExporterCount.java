package io.hdstore.domain.flow;

import java.util.Locale;

/** What the collector counts for each exporter. */
public enum ExporterCount {
  DATAGRAMS("Datagrams received"),
  FLOWS("Flow records decoded"),
  SEQUENCE_GAPS("Times that sequence numbers were skipped"),
  LOST_DATAGRAMS("Datagrams that never arrived, by the sequence numbers of NetFlow v9 and sFlow"),
  LOST_FLOWS("Records that never arrived, by the sequence numbers of NetFlow v5 and IPFIX"),
  DROPS("Flow records that were decoded and could not be stored"),
  BAD_DATAGRAMS("Datagrams that were malformed, or beyond a limit"),
  MISSING_TEMPLATES("Sets of records that arrived before their template"),
  UNDECODED_SETS("Sets of records that were given up, because their template did not come"),
  RETIMED_FLOWS("Flow records whose time was absurd, and that are filed by their arrival");

  private final String purpose;

  ExporterCount(String purpose) {
    this.purpose = purpose;
  }

  @SuppressWarnings("EnumOrdinal") // It orders the columns of the exporters' history.
  public int position() {
    return ordinal();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String purpose() {
    return purpose;
  }
}
