package io.hdstore.bootstrap.command;

/** An entry of a script failed, and has already said why. */
final class ScriptFailure extends RuntimeException {
  private final int status;

  ScriptFailure(long line, int status) {
    super("The script stopped at line " + line);
    this.status = status;
  }

  int status() {
    return status;
  }
}
