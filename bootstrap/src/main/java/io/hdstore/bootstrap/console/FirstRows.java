package io.hdstore.bootstrap.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.bootstrap.settings.WholeNumbers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * The start of an answer, as a grid.
 *
 * @param count the rows that arrived
 * @param isWhole whether those were all
 */
public record FirstRows(Grid grid, long count, boolean isWhole) {
  private static final int MAX_BYTES = 8 << 20;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(MAX_BYTES)
                  .maxNestingDepth(MAX_BYTES)
                  .build())
          .build();

  /** Writes an answer in the JSON format, and stops its query if the stream fails. */
  public interface Source {
    void writeTo(OutputStream out) throws IOException;
  }

  public static FirstRows read(Source source, int limit) throws IOException {
    Start start = new Start();
    try {
      source.writeTo(start);
    } catch (IOException e) {
      if (!start.isFull) {
        throw e;
      }
    }
    byte[] json = start.bytes.toByteArray();
    Grid grid = Grid.of();
    long count = 0;
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
      grid = new Grid(headings(parser));
      enterNextArray(parser);
      for (; parser.nextToken() == JsonToken.START_ARRAY; count++) {
        if (count < limit) {
          grid.add(cells(parser, json).toArray());
        } else {
          parser.skipChildren();
        }
      }
    } catch (JacksonException e) {
      if (!start.isFull) {
        throw new IOException("The answer is not whole: " + e.getOriginalMessage(), e);
      }
    }
    return new FirstRows(grid, count, !start.isFull);
  }

  /** How many rows are shown, and of how many. */
  public String summary() {
    String shown = WholeNumbers.show(grid.size()) + (grid.size() == 1 ? " row" : " rows");
    if (isWhole && count == grid.size()) {
      return shown;
    }
    return "first %s of %s%s"
        .formatted(shown, isWhole ? "" : "more than ", WholeNumbers.show(count));
  }

  public boolean isCut() {
    return !isWhole || count > grid.size();
  }

  private static List<Grid.Heading> headings(JsonParser parser) {
    List<Grid.Heading> headings = new ArrayList<>();
    enterNextArray(parser);
    while (parser.nextToken() == JsonToken.START_OBJECT) {
      String name = "";
      String type = "";
      while (parser.nextValue() != JsonToken.END_OBJECT) {
        name = parser.currentName().equals("name") ? parser.getString() : name;
        type = parser.currentName().equals("type") ? parser.getString() : type;
      }
      headings.add(new Grid.Heading(name, content(type)));
    }
    return headings;
  }

  private static Grid.Content content(String type) {
    if (type.matches("text|json|bytea|.*]")) {
      return Grid.Content.TEXT;
    }
    return type.matches("smallint|integer|bigint|numeric.*|real|double precision")
        ? Grid.Content.NUMBER
        : Grid.Content.WORD;
  }

  private static void enterNextArray(JsonParser parser) {
    JsonToken token;
    do {
      token = parser.nextToken();
    } while (token != null && token != JsonToken.START_ARRAY);
  }

  /** Numbers and lists keep their own spelling, so that no digit is lost. */
  private static List<String> cells(JsonParser parser, byte[] json) {
    List<String> cells = new ArrayList<>();
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
      if (token.isStructStart()) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        int end = (int) parser.skipChildren().currentTokenLocation().getByteOffset() + 1;
        cells.add(new String(json, start, end - start, UTF_8));
      } else {
        cells.add(token == JsonToken.VALUE_NULL ? "NULL" : parser.getString());
      }
    }
    return cells;
  }

  /** Takes the first bytes, and then fails as a closed pipe does. */
  private static final class Start extends OutputStream {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private boolean isFull;

    @Override
    public void write(int next) throws IOException {
      write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] more, int offset, int length) throws IOException {
      int room = MAX_BYTES - bytes.size();
      bytes.write(more, offset, Math.min(length, room));
      if (length > room) {
        isFull = true;
        throw new IOException("Enough of the answer has arrived");
      }
    }
  }
}
