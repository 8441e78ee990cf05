package io.hdstore.bootstrap.command;

/** {@code hdstore mcp}. */
final class McpCommand extends HdCommand {
  McpCommand(Environment environment) {
    super(
        environment,
        "mcp",
        "",
        "Serves an assistant MCP on standard input and output",
        "hdstore mcp --url http://127.0.0.1:8081",
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) {
    // A wrong command line should fail now, and not at the assistant's first question.
    targets.service(invocation);
    new TargetTools(targets, invocation).serve(streams, stop);
  }
}
