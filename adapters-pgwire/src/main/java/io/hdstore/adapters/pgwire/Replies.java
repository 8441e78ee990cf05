package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.postgres.PgType;
import io.hdstore.interchange.text.OutputBuffer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The server's messages, collected so that a response usually leaves in one write. */
final class Replies {
  static final char PARSE_COMPLETE = '1';
  static final char BIND_COMPLETE = '2';
  static final char CLOSE_COMPLETE = '3';
  static final char EMPTY_QUERY = 'I';
  static final char NO_DATA = 'n';
  static final char PORTAL_SUSPENDED = 's';

  private static final int FULL_BYTES = 128 << 10;
  private static final int KEPT_BYTES = 1 << 20;
  private static final int NO_MESSAGE = -1;

  private final ClientSocket socket;
  private OutputBuffer out = new OutputBuffer();
  private int unfinished = NO_MESSAGE;

  Replies(ClientSocket socket) {
    this.socket = socket;
  }

  /** Starts a message, and returns the buffer for its fields. */
  OutputBuffer begin(char type) {
    unfinished = out.size();
    out.put(type);
    out.putInt32(0);
    return out;
  }

  void end() {
    out.setInt32(unfinished + 1, out.size() - unfinished - 1);
    unfinished = NO_MESSAGE;
  }

  /** A message without fields. */
  void signal(char type) {
    begin(type);
    end();
  }

  void declineEncryption() throws IOException {
    out.put('N');
    send();
  }

  void negotiateProtocol(int version, List<String> unknownOptions) {
    begin('v').putInt32(version);
    out.putInt32(unknownOptions.size());
    unknownOptions.forEach(this::putString);
    end();
  }

  void authentication(int step, String data) {
    begin('R').putInt32(step);
    out.put(data);
    end();
  }

  void parameterStatus(String name, String value) {
    begin('S');
    putString(name);
    putString(value);
    end();
  }

  void backendKey(Sessions.Key key) {
    begin('K').putInt32(key.id());
    out.putInt32(key.secret());
    end();
  }

  void readyForQuery(boolean inTransaction) throws IOException {
    begin('Z').put(inTransaction ? 'T' : 'I');
    end();
    send();
  }

  void parameterDescription(int[] oids) {
    begin('t').putInt16(oids.length);
    Arrays.stream(oids).forEach(out::putInt32);
    end();
  }

  void rowDescription(List<ResultColumn> columns, Formats formats) {
    if (columns.isEmpty()) {
      signal(NO_DATA);
      return;
    }
    begin('T').putInt16(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      SqlType type = columns.get(i).type();
      putString(columns.get(i).name());
      out.putInt32(0); // It names no table
      out.putInt16(0); // and no column of one.
      out.putInt32(PgType.oidOf(type));
      out.putInt16(PgType.lengthOf(type));
      out.putInt32(PgType.modifierOf(type));
      out.putInt16(formats.isBinary(i) ? 1 : 0);
    }
    end();
  }

  void commandComplete(String tag) {
    begin('C');
    putString(tag);
    end();
  }

  void notice(String text) {
    report('N', "NOTICE", new WireError("00000", text));
  }

  /** Sent at once, because the Flush that a client may be waiting on is now skipped. */
  void error(WireError error) throws IOException {
    report('E', "ERROR", error);
    send();
  }

  void fatal(WireError error) throws IOException {
    report('E', "FATAL", error);
    send();
  }

  void sendIfFull() throws IOException {
    if (out.size() >= FULL_BYTES) {
      send();
    }
  }

  /** Blocks while the client does not read, which holds the query back. */
  void send() throws IOException {
    socket.write(out.array(), out.size());
    out.resize(0);
    if (out.array().length > KEPT_BYTES) {
      out = new OutputBuffer();
    }
  }

  private void report(char type, String severity, WireError content) {
    if (unfinished != NO_MESSAGE) {
      out.resize(unfinished);
    }
    begin(type);
    putString("S" + severity);
    putString("V" + severity);
    putString("C" + content.sqlState());
    putString("M" + content.getMessage());
    if (!content.routine().isEmpty()) {
      putString("R" + content.routine());
    }
    out.put(0);
    end();
  }

  /** A zero byte inside the text would end it early, and make fields of the rest. */
  private void putString(String text) {
    out.put(text.replace("\0", "\\0"));
    out.put(0);
  }
}
