package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.Malformed;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A template as its exporter defined it.
 *
 * @param options whether its records describe the exporter, and are no flows
 */
public record Definition(boolean options, List<Entry> entries) {
  static final int MAX_ENTRIES = 512;
  static final int VARIABLE = 0xffff;
  private static final int ENTERPRISE_BIT = 0x8000;
  private static final long REVERSE_ENTERPRISE = 29_305;

  /** One field of a record. */
  public record Entry(int element, int length) {}

  /** Hears the templates of a set. */
  interface Listener {
    void defined(int id, Definition definition);
  }

  /** Reads a set of templates, or of options templates. */
  static void readAll(ByteBuffer set, boolean ipfix, boolean options, Listener listener) {
    try {
      while (set.remaining() >= 4) {
        int id = set.getChar();
        int count = set.getChar();
        // This is padding, or a withdrawal, which has no effect over UDP (RFC 7011, 8.4).
        if (count == 0 && (ipfix || !options || id == 0)) {
          continue;
        }
        int scopes = 0;
        if (options && ipfix) {
          set.getChar();
        } else if (options) {
          scopes = count / 4;
          count = scopes + set.getChar() / 4;
        }
        Malformed.unless(id >= TemplateMessage.FIRST_DATA_SET, "a template has a reserved ID");
        Malformed.unless(count <= MAX_ENTRIES, "a template has too many fields");
        listener.defined(id, new Definition(options, entries(set, count, scopes, ipfix)));
      }
    } catch (BufferUnderflowException cutShort) {
      Malformed.unless(false, "a template is cut short");
    }
  }

  private static List<Entry> entries(ByteBuffer set, int count, int scopes, boolean ipfix) {
    List<Entry> entries = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      int element = set.getChar();
      int length = set.getChar();
      if (ipfix && element >= ENTERPRISE_BIT) {
        boolean reverse = set.getInt() == REVERSE_ENTERPRISE;
        element = reverse ? Element.REVERSE | (element - ENTERPRISE_BIT) : Element.FOREIGN;
      }
      entries.add(new Entry(i < scopes ? Element.SCOPE | element : element, length));
    }
    Malformed.unless(
        entries.stream().anyMatch(entry -> entry.length() > 0), "a template's records are empty");
    return entries;
  }
}
