package io.hdstore.bootstrap.command;

import java.io.IOException;

/** {@code hdstore} with no command. Nothing of the console is loaded until it runs. */
final class ConsoleCommand extends HdCommand {
  static final String NAME = "console";

  private final Environment environment;

  ConsoleCommand(Environment environment) {
    super(
        environment,
        NAME,
        "",
        "Opens the console, or runs the script on standard input",
        "hdstore console --url http://127.0.0.1:8081",
        SqlCommand.FORMAT,
        Targets.DATA,
        Targets.URL);
    this.environment = environment;
  }

  @Override
  void run(Invocation invocation) throws IOException {
    var session = new ConsoleSession(invocation, environment);
    if (!streams.inIsTerminal()) {
      session.runScript(stop.unlessRequested(() -> Documents.read(streams.in(), "the script")));
    } else if (invocation.option(SqlCommand.FORMAT).isPresent()) {
      throw new UsageException("--format is for a script on standard input");
    } else {
      new Dialogue(session, streams, stop).run(settings.historyFile());
    }
  }
}
