package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.error.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Reads JSON objects, one after another or in an array. Numbers keep the digits they were written
 * with, and a nested value becomes its JSON text.
 */
final class JsonRecords implements AutoCloseable {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Refusals.MAX_RECORD).build())
          .build();

  /** Where the parser's messages turn to its own settings and state. */
  private static final Pattern PARSER_DETAIL =
      Pattern.compile(" \\((start marker|for |not recognized)|, from `|: enable|\\n");

  private final JsonParser parser;
  private final Set<String> opened;
  private byte[] ascii = new byte[64];
  private long line;
  private boolean inRecord;
  private long firstEnd;
  private long lastEnd;

  /**
   * @param opened the keys of objects whose members become columns, such as {@code flow.start}. If
   *     there are any, other objects are passed over
   */
  static JsonRecords of(InputStream text, Set<String> opened) {
    return new JsonRecords(() -> JSON.createParser(ObjectReadContext.empty(), text), opened);
  }

  static JsonRecords of(byte[] text) {
    return new JsonRecords(() -> JSON.createParser(ObjectReadContext.empty(), text), Set.of());
  }

  private JsonRecords(Supplier<JsonParser> parser, Set<String> opened) {
    this.opened = opened;
    try {
      this.parser = parser.get();
    } catch (JacksonException failure) {
      throw new Refusal(null, "it is not JSON in UTF-8");
    }
  }

  /** Adds records until the piece is full, or there are no more. */
  void fill(JsonPiece piece) {
    try {
      while (!piece.isFull() && nextRecord()) {
        readRecord(piece);
      }
    } catch (JacksonException failure) {
      throw refusal(failure);
    }
  }

  /** The offset after the first record, or 0. */
  long firstEnd() {
    return firstEnd;
  }

  /** The offset after the last whole record. */
  long lastEnd() {
    return lastEnd;
  }

  /** Whether a fault has left the piece's last row incomplete. */
  boolean isInRecord() {
    return inRecord;
  }

  long line() {
    return line;
  }

  @Override
  public void close() {
    parser.close();
  }

  private boolean nextRecord() {
    JsonToken token = parser.nextToken();
    while (token == JsonToken.END_ARRAY
        || (token == JsonToken.START_ARRAY && parser.streamReadContext().getNestingDepth() == 1)) {
      token = parser.nextToken();
    }
    if (token == null) {
      return false;
    }
    line = parser.currentTokenLocation().getLineNr();
    if (token != JsonToken.START_OBJECT) {
      throw new Refusal(Refusals.line(line), "a record must be a JSON object");
    }
    return true;
  }

  private void readRecord(JsonPiece piece) {
    inRecord = true;
    piece.beginRow(line);
    readMembers(piece, "");
    inRecord = false;
    lastEnd = parser.currentTokenLocation().getByteOffset() + 1;
    firstEnd = firstEnd == 0 ? lastEnd : firstEnd;
  }

  private void readMembers(JsonPiece piece, String prefix) {
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      JsonPiece.Key key = piece.key(prefix.isEmpty() ? name : prefix + name);
      JsonToken token = parser.nextToken();
      if (!key.isWanted) {
        parser.skipChildren();
      } else if (token == JsonToken.VALUE_NULL) {
        piece.addNull(key);
      } else if (token == JsonToken.START_OBJECT && opened.contains(key.text)) {
        readMembers(piece, key.text + ".");
      } else if (token == JsonToken.START_OBJECT && !opened.isEmpty()) {
        parser.skipChildren();
      } else if (token.isStructStart()) {
        byte[] text = nested();
        piece.add(key, text, text.length, true);
      } else {
        addScalar(piece, key, token == JsonToken.VALUE_STRING);
      }
    }
  }

  private void addScalar(JsonPiece piece, JsonPiece.Key key, boolean string) {
    char[] letters = parser.getStringCharacters();
    int offset = parser.getStringOffset();
    int length = parser.getStringLength();
    if (length > ascii.length) {
      ascii = new byte[length];
    }
    int bits = 0;
    for (int i = 0; i < length; i++) {
      bits |= letters[offset + i];
      ascii[i] = (byte) letters[offset + i];
    }
    if (bits < 0x80) {
      piece.add(key, ascii, length, string);
      return;
    }
    try {
      ByteBuffer text =
          StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(letters, offset, length));
      byte[] bytes = new byte[text.remaining()];
      text.get(bytes);
      piece.add(key, bytes, bytes.length, true);
    } catch (CharacterCodingException loneSurrogate) {
      throw new Refusal(
          Refusals.line(line), Refusal.quote(key.text) + " holds half of a surrogate pair");
    }
  }

  private byte[] nested() {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (JsonGenerator copy = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      do {
        if (parser.currentToken().isNumeric()) {
          copy.writeNumber(parser.getString());
        } else {
          copy.copyCurrentEvent(parser);
        }
        if (text.size() > Refusals.MAX_RECORD) {
          throw Refusals.tooLong(line, "");
        }
      } while (!copy.streamWriteContext().inRoot() && parser.nextToken() != null);
    }
    return text.toByteArray();
  }

  /** A line that is cut short shows as a fault on the next one, so the record's line is named. */
  private Refusal refusal(JacksonException failure) {
    if (failure.getCause() instanceof IOException unreadable) {
      return Refusals.unreadable(unreadable);
    }
    String place = Refusals.line(inRecord ? line : parser.currentLocation().getLineNr());
    String problem = PARSER_DETAIL.split(String.valueOf(failure.getOriginalMessage()), 2)[0];
    return failure instanceof StreamConstraintsException
        ? new Refusal(ErrorCode.LIMIT_EXCEEDED, place, problem)
        : new Refusal(place, "it is not valid JSON: " + problem);
  }
}
