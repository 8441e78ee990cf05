package io.hdstore.bootstrap.command;

import java.util.List;

/** Every command, in the order of the help. */
final class Commands {
  private Commands() {}

  static List<HdCommand> all(Environment environment) {
    return List.of(
        new DemoCommand(environment),
        new ServeCommand(environment),
        new LoadCommand(environment),
        new ConsoleCommand(environment),
        new SqlCommand(environment),
        new DatasetsCommand(environment),
        new DescribeCommand(environment),
        new StatsCommand(environment),
        new QueriesCommand(environment),
        new CancelCommand(environment),
        new NodesCommand(environment),
        new McpCommand(environment),
        new AlterCommand(environment),
        new DeleteCommand(environment),
        new DropCommand(environment),
        new RetentionCommand(environment),
        new IndexCommand(environment),
        new BackupCommand(environment, BackupCommand.Action.BACKUP),
        new BackupCommand(environment, BackupCommand.Action.RESTORE),
        new BackupCommand(environment, BackupCommand.Action.VERIFY),
        new BucketCommand(environment, BucketCommand.Action.REBUILD),
        new BucketCommand(environment, BucketCommand.Action.TAKE_OVER),
        new ExportCommand(environment),
        new DmsCommand(environment),
        new PolicyCommand(environment),
        new UserCommand(environment));
  }
}
