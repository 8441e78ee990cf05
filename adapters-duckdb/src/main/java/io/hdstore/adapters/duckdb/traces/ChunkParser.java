package io.hdstore.adapters.duckdb.traces;

import io.hdstore.adapters.duckdb.traces.Tokens.Token;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.TraceSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses chunks, one at a time: events into pieces, and metadata into findings. */
final class ChunkParser {
  /** Bounds the memory that a piece takes once each of its columns has a value for every row. */
  private static final int MAX_CELLS = 1 << 20;

  /** The letters of the phases that newer versions number from 1. */
  private static final String PHASES = "XCAM";

  private static final byte[] BYTE_ORDER_MARK = Texts.bytes("\ufeff");
  private static final byte[] OWN_CATEGORY = Texts.bytes("dftracer");
  private static final Pattern UNIT = Pattern.compile("\"time_metric\" *: *\"(\\w+)\"");

  /** DFTracer prints the names of files and commands as they are, even with quotes in them. */
  private static final Pattern UNESCAPED_DEFINITION =
      Pattern.compile(
          "\\{(?:\"id\":\\d+,)?\"name\":\"([FS])H\",[^{]*+\\{(?:\"hhash\":[^,]*+,)?"
              + "\"name\":\"(.*)\",\"value\":\"?(\\w++)\"?}}[,\\s]*+",
          Pattern.DOTALL);

  private final Tokens tokens = new Tokens();
  private final Keys keys = new Keys(tokens);
  private final Event event = new Event(tokens, keys);
  private final ColumnDraft time = keys.column(TraceSchema.TIME);
  private final ColumnDraft phase = keys.column(TraceSchema.PHASE);
  private final ColumnDraft category = keys.column(TraceSchema.CATEGORY);
  private byte[] text = {};
  private int length;
  private Findings findings = new Findings();
  private List<byte[]> pieces = List.of();
  private int rows;

  /**
   * @param pieces as {@link Piece#pack} gives them
   * @param damage why parsing stopped, behind the last line break among the findings
   */
  record Parsed(List<byte[]> pieces, Findings findings, @Nullable Refusal damage) {}

  Parsed parse(Chunks.Chunk chunk) {
    text = chunk.text();
    length = chunk.length();
    findings = new Findings();
    findings.context = new Context(length);
    pieces = new ArrayList<>();
    tokens.text = text;
    tokens.at = 0;
    if (length >= 3 && Arrays.equals(text, 0, 3, BYTE_ORDER_MARK, 0, 3)) {
      tokens.at = 3;
    }
    try {
      while (tokens.at < length) {
        step();
      }
      endPiece();
      return new Parsed(pieces, findings, null);
    } catch (Refusal damage) {
      return new Parsed(List.of(), findings, damage);
    }
  }

  private void step() {
    byte next = tokens.peek();
    int start = tokens.at;
    findings.hasText |= next != '\n' && next != 0;
    if (next == '\n' || next == ',' || next == '[' || next == ']') {
      findings.lineBreaks += next == '\n' && start < length ? 1 : 0;
      findings.openBrackets += next == '[' ? 1 : next == ']' ? -1 : 0;
      tokens.at++;
      return;
    }
    try {
      event.read();
    } catch (Tokens.Unexpected unexpected) {
      recover(start);
      return;
    }
    Event.Member kind = event.member(phase);
    if (kind != null && letter(kind) == 'M') {
      readMetadata();
      findings.context.keep(start, tokens.at, false);
    } else {
      addEvent(start);
    }
    findings.context.reach(tokens.at);
  }

  /** The phase's letter, or 0. One that is a number is rewritten as its letter. */
  private byte letter(Event.Member kind) {
    if (kind.end - kind.start != 1) {
      return 0;
    }
    int number = text[kind.start] - '1';
    if (number >= 0 && number < PHASES.length()) {
      text[kind.start] = (byte) PHASES.charAt(number);
    }
    return text[kind.start];
  }

  private void addEvent(int start) {
    Event.Member began = event.member(time);
    if (began == null || (began.token != Token.WHOLE && began.token != Token.REAL)) {
      throw new Refusal(
          null,
          began == null
              ? "the event has no ts"
              : "its ts, " + Refusal.quote(event.text(time)) + ", is not a time");
    }
    event.addAs(rows++);
    findings.records++;
    if (event.has(category, OWN_CATEGORY)) {
      readOwnEvent();
      findings.context.keep(start, tokens.at, true);
    }
    if (rows * keys.columns().size() >= MAX_CELLS) {
      endPiece();
    }
  }

  private void readOwnEvent() {
    String name = text(TraceSchema.NAME);
    if (name.equals("start") || name.equals("end")) {
      findings.isRunning = name.equals("start");
      Matcher unit = UNIT.matcher(text("cfg"));
      if (unit.find()) {
        findings.nameUnit(unit.group(1));
      }
    }
  }

  private void readMetadata() {
    String name = text(TraceSchema.NAME);
    String subject = text("arg_name");
    if (name.equals("HH") || name.equals("FH") || name.equals("SH")) {
      define(name, text("value"), subject);
    } else if (subject.equals("time_metric")) {
      findings.nameUnit(text("value"));
    }
  }

  private void define(String table, String hash, String meaning) {
    findings.glossary.define(
        table.charAt(0), hash, new Glossary.Definition(findings.records, meaning));
  }

  /** Goes on behind an event that is not JSON, if it is the last or only lacks escapes. */
  private void recover(int start) {
    int fault = tokens.at;
    int end = fault;
    while (text[end] != '\n' && text[end] != 0) {
      end++;
    }
    String line = Texts.decode(text, start, end);
    Matcher definition = UNESCAPED_DEFINITION.matcher(line);
    if (line.indexOf("\"ph\":") == line.lastIndexOf("\"ph\":") && definition.matches()) {
      define(definition.group(1), definition.group(3), definition.group(2));
      tokens.at = end;
      findings.context.keep(start, end, false);
      findings.context.reach(end);
    } else if (fault < end) {
      throw new Refusal(
          null, "it is not valid JSON at " + Refusal.quote(Texts.decode(text, fault, end)));
    } else if (IntStream.range(end, length).anyMatch(at -> (text[at] & 0xff) > ' ')) {
      throw breaksOff();
    } else {
      findings.endsEarly = true;
      tokens.at = length;
    }
  }

  static Refusal breaksOff() {
    return new Refusal(
        null, "the trace breaks off here and goes on later; each event must be whole on its line");
  }

  private String text(String column) {
    return event.text(keys.column(column));
  }

  private void endPiece() {
    if (rows > 0) {
      List<Cells> cells = new ArrayList<>();
      keys.columns().forEach(column -> column.moveTo(rows, cells));
      cells.forEach(findings::add);
      pieces.add(new Piece(rows, cells).pack());
      rows = 0;
    }
  }
}
