package io.hdstore.bootstrap.console;

/** The terminal of an open console, for the commands that run in it. */
public interface Screen {
  int width();

  /** The typed answer, which is not kept in the history. */
  String ask(String prompt);

  /** Like {@link #ask}, and shows nothing of the answer. */
  String askSecret(String prompt);
}
