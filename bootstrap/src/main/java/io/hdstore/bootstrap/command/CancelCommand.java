package io.hdstore.bootstrap.command;

import java.io.IOException;

/** {@code hdstore cancel}. */
final class CancelCommand extends HdCommand {
  CancelCommand(Environment environment) {
    super(
        environment,
        "cancel",
        "ID",
        "Cancels a statement that queries lists",
        "hdstore cancel 17",
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException {
    String id = String.join(" ", invocation.arguments());
    if (!id.matches("[0-9]{1,18}")) {
      throw new UsageException("cancel needs one ID, as queries shows it");
    }
    targets.client(invocation).ask("DELETE", "/v1/queries/" + id);
    streams.result("Cancelled query " + id);
  }
}
