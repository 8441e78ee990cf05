package io.hdstore.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.bootstrap.console.Grid;
import io.hdstore.bootstrap.console.Screen;
import io.hdstore.interchange.answer.TerminalText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * The process's standard streams: results go to one, and everything else to the other.
 *
 * @param screen the terminal, for a command that was typed into the console
 */
public record Streams(InputStream in, OutputStream out, PrintStream err, @Nullable Screen screen) {
  public Streams(InputStream in, OutputStream out, PrintStream err) {
    this(in, out, err, null);
  }

  public static Streams standard() {
    // System.out would swallow a failed write, and a full disk would look like success.
    return new Streams(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
  }

  /** The console keeps standard input to itself. */
  Streams inConsole(@Nullable Screen terminal) {
    InputStream taken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            return read(new byte[1]);
          }

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            throw new IOException("the console is reading it. Run this command by itself");
          }
        };
    return new Streams(taken, out, err, terminal);
  }

  Streams writingTo(OutputStream other) {
    return new Streams(in, other, err, screen);
  }

  int width() {
    return screen == null ? Grid.ANY_WIDTH : screen.width();
  }

  void list(Grid grid, String ifEmpty) throws IOException {
    if (grid.size() == 0) {
      tell(ifEmpty);
    } else {
      result(grid.table(width()));
    }
  }

  void result(String lines) throws IOException {
    out.write((TerminalText.escapeLines(lines) + "\n").getBytes(UTF_8));
    out.flush();
  }

  void tell(String lines) {
    err.println(TerminalText.escapeLines(lines));
  }

  void notice(String text) {
    tell("Notice: " + text);
  }

  /** The launcher sets this, because Java cannot ask it of standard error. */
  boolean errIsTerminal() {
    return Boolean.getBoolean("hdstore.terminal");
  }

  /** The launcher sets this too. */
  boolean inIsTerminal() {
    return Boolean.getBoolean("hdstore.keyboard");
  }
}
