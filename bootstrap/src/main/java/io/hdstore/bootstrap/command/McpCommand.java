package io.hdstore.bootstrap.command;

/** {@code hdstore mcp}. */
public final class McpCommand extends HdCommand {
  private final Targets targets;
  private final Streams streams;
  private final Stop stop;

  public McpCommand(Targets targets, Streams streams, Stop stop) {
    super(
        "mcp",
        "",
        "Serves an assistant MCP on standard input and output",
        "hdstore mcp --url http://127.0.0.1:8081",
        Targets.DATA,
        Targets.URL);
    this.targets = targets;
    this.streams = streams;
    this.stop = stop;
  }

  @Override
  void run(Invocation invocation) {
    // A wrong command line should fail now, and not at the assistant's first question.
    targets.service(invocation);
    new TargetTools(targets, invocation).serve(streams, stop);
  }
}
