package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import java.util.regex.Pattern;

/**
 * Binary files that users try to load. Read as a table, they would be blamed for their encoding.
 */
enum ForeignFormat {
  ZSTANDARD("\\x28\\xb5\\x2f\\xfd", "it is compressed with Zstandard; pipe it through zstdcat"),
  BZIP2("BZh[1-9]1AY&SY", "it is compressed with bzip2; pipe it through bzcat"),
  XZ("\\xfd7zXZ\\x00", "it is compressed with xz; pipe it through xzcat"),
  ZIP("PK\\x03\\x04", "it is a ZIP archive or a workbook; unpack it, or save it as CSV"),
  NFCAPD(
      "\\x0c\\xa5[\\x01\\x02]\\x00",
      "it is in nfcapd's own format; pipe it through TZ=UTC nfdump -o json -r FILE, and give"
          + " --time-zone UTC"),
  PCAP(
      "(\\xd4\\xc3|\\x4d\\x3c)\\xb2\\xa1|\\xa1\\xb2(\\xc3\\xd4|\\x3c\\x4d)|\\n"
          + "\\r"
          + "\\r"
          + "\\n"
          + "[^\\x00]?\\x00",
      "it is a packet capture; make flows of it with Zeek, Suricata or nfpcapd");

  private final Pattern start;
  private final String reason;

  ForeignFormat(String start, String reason) {
    this.start = Pattern.compile(start);
    this.reason = reason;
  }

  static void refuse(String head) {
    for (ForeignFormat format : values()) {
      if (format.start.matcher(head).lookingAt()) {
        throw new Refusal(null, format.reason);
      }
    }
  }
}
