package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.util.function.BiFunction;

/** {@code hdstore} with no command. Nothing of the console is loaded until it runs. */
public final class ConsoleCommand extends HdCommand {
  static final String NAME = "console";

  private final Settings settings;
  private final Streams streams;
  private final Stop stop;
  private final BiFunction<Streams, Stop, OneShotRunner> runners;

  /**
   * @param runners makes the commands anew, for an entry that has its own streams and stop
   */
  public ConsoleCommand(
      Settings settings,
      Streams streams,
      Stop stop,
      BiFunction<Streams, Stop, OneShotRunner> runners) {
    super(
        NAME,
        "",
        "Opens the console, or runs the script on standard input",
        "hdstore console --url http://127.0.0.1:8081",
        SqlCommand.FORMAT,
        Targets.DATA,
        Targets.URL);
    this.settings = settings;
    this.streams = streams;
    this.stop = stop;
    this.runners = runners;
  }

  @Override
  void run(Invocation invocation) throws IOException {
    var session = new ConsoleSession(invocation, settings, streams, stop, runners);
    if (!streams.inIsTerminal()) {
      session.runScript(stop.unlessRequested(() -> Documents.read(streams.in(), "the script")));
    } else if (invocation.option(SqlCommand.FORMAT).isPresent()) {
      throw new UsageException("--format is for a script on standard input");
    } else {
      new Dialogue(session, streams, stop).run(settings.historyFile());
    }
  }
}
