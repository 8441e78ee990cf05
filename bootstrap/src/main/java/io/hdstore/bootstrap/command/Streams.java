package io.hdstore.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.interchange.answer.TerminalText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The process's standard streams: results go to one, and everything else to the other. */
public record Streams(InputStream in, OutputStream out, PrintStream err) {
  public static Streams standard() {
    // System.out would swallow a failed write, and a full disk would look like success.
    return new Streams(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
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
