package io.hdstore.bootstrap.console;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Reads entries from the terminal, with editing, history and completion. */
public final class LineEditor implements Screen, AutoCloseable {
  private static final int USUAL_WIDTH = 80;

  private final Terminal terminal;
  private final LineReader reader;

  /**
   * @param commands each one's options and fixed words
   * @param interrupt what Ctrl-C does while no line is being read
   */
  public LineEditor(
      Map<String, List<String>> commands, Supplier<List<Schema>> datasets, Runnable interrupt)
      throws IOException {
    terminal = TerminalBuilder.builder().encoding(StandardCharsets.UTF_8).dumb(true).build();
    terminal.handle(Terminal.Signal.INT, _ -> interrupt.run());
    reader =
        builder()
            .parser(new EntryParser(commands.keySet()))
            .completer(new Completion(commands, datasets))
            .history(new PrivateHistory())
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "    ...> ")
            .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
            .build();
  }

  /** Call this before the first line is read. */
  public void keepHistoryIn(Path file) throws IOException {
    PrivateHistory.prepare(file);
    reader.setVariable(LineReader.HISTORY_FILE, file);
  }

  /** Whole entries, no text after Ctrl-C, and nothing after Ctrl-D. */
  public Optional<String> read() {
    try {
      return Optional.of(reader.readLine("hdstore> "));
    } catch (UserInterruptException cleared) {
      return Optional.of("");
    } catch (EndOfFileException ended) {
      return Optional.empty();
    }
  }

  @Override
  public int width() {
    return terminal.getWidth() > 0 ? terminal.getWidth() : USUAL_WIDTH;
  }

  @Override
  public String ask(String prompt) {
    return answer(prompt, null);
  }

  @Override
  public String askSecret(String prompt) {
    return answer(prompt, '\0');
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }

  private String answer(String prompt, @Nullable Character mask) {
    try {
      // A reader of its own has a history of its own, which is thrown away.
      return builder().build().readLine(prompt.replace("%", "%%"), mask);
    } catch (UserInterruptException | EndOfFileException e) {
      throw new HdException(ErrorCode.QUERY_CANCELLED, "Nothing was changed", e);
    }
  }

  /** Event expansion would change text that holds "!" or a backslash. */
  private LineReaderBuilder builder() {
    return LineReaderBuilder.builder()
        .appName("hdstore")
        .terminal(terminal)
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
  }

  /** Finds the words to complete, and asks for another line while a statement is unfinished. */
  private static final class EntryParser extends DefaultParser {
    private final Set<String> commands;

    EntryParser(Set<String> commands) {
      this.commands = commands;
      setQuoteChars(new char[0]);
      setEscapeChars(null);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE
          && Entry.split(line, commands).stream()
              .anyMatch(entry -> entry.kind() == Entry.Kind.UNFINISHED)) {
        throw new EOFError(-1, -1, "The statement has no semicolon");
      }
      return super.parse(line, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence text, int position) {
      return super.isDelimiterChar(text, position)
          || "(),;=<>+*|".indexOf(text.charAt(position)) >= 0;
    }
  }
}
