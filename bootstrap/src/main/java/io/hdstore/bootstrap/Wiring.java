package io.hdstore.bootstrap;

import io.hdstore.bootstrap.command.AlterCommand;
import io.hdstore.bootstrap.command.BackupCommand;
import io.hdstore.bootstrap.command.BucketCommand;
import io.hdstore.bootstrap.command.CancelCommand;
import io.hdstore.bootstrap.command.ConsoleCommand;
import io.hdstore.bootstrap.command.DatasetsCommand;
import io.hdstore.bootstrap.command.DeleteCommand;
import io.hdstore.bootstrap.command.DemoCommand;
import io.hdstore.bootstrap.command.DescribeCommand;
import io.hdstore.bootstrap.command.DmsCommand;
import io.hdstore.bootstrap.command.DropCommand;
import io.hdstore.bootstrap.command.ExportCommand;
import io.hdstore.bootstrap.command.IndexCommand;
import io.hdstore.bootstrap.command.LoadCommand;
import io.hdstore.bootstrap.command.McpCommand;
import io.hdstore.bootstrap.command.NodesCommand;
import io.hdstore.bootstrap.command.OneShotRunner;
import io.hdstore.bootstrap.command.PolicyCommand;
import io.hdstore.bootstrap.command.QueriesCommand;
import io.hdstore.bootstrap.command.RetentionCommand;
import io.hdstore.bootstrap.command.ServeCommand;
import io.hdstore.bootstrap.command.SqlCommand;
import io.hdstore.bootstrap.command.StatsCommand;
import io.hdstore.bootstrap.command.Stop;
import io.hdstore.bootstrap.command.Streams;
import io.hdstore.bootstrap.command.Targets;
import io.hdstore.bootstrap.command.UserCommand;
import io.hdstore.bootstrap.settings.Settings;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The beans, with no scanning and no auto-configuration. All are cheap to make: a command opens the
 * store and the listeners only when it runs, and only if it needs them.
 */
@Configuration(proxyBeanMethods = false)
class Wiring {
  @Bean
  Settings settings() {
    return Settings.of(System.getenv());
  }

  @Bean
  Streams streams() {
    return Streams.standard();
  }

  @Bean(destroyMethod = "")
  Stop stop() {
    return new Stop();
  }

  @Bean
  Targets targets(Settings settings, Streams streams, Stop stop) {
    return new Targets(settings, streams, stop);
  }

  @Bean
  OneShotRunner runner(Settings settings, Targets targets, Streams streams, Stop stop) {
    return new OneShotRunner(
        List.of(
            new DemoCommand(settings.bucket().without(), streams, stop),
            new ServeCommand(settings, targets, streams, stop),
            new LoadCommand(targets, streams, stop),
            new ConsoleCommand(
                settings,
                streams,
                stop,
                (own, turn) -> runner(settings, targets(settings, own, turn), own, turn)),
            new SqlCommand(targets, streams, stop),
            new DatasetsCommand(targets, streams),
            new DescribeCommand(targets, streams),
            new StatsCommand(targets, streams),
            new QueriesCommand(targets, streams),
            new CancelCommand(targets, streams),
            new NodesCommand(targets, streams),
            new McpCommand(targets, streams, stop),
            new AlterCommand(targets, streams, stop),
            new DeleteCommand(targets, streams, stop),
            new DropCommand(targets, streams, stop),
            new RetentionCommand(targets, streams, stop),
            new IndexCommand(targets, streams, stop),
            new BackupCommand(BackupCommand.Action.BACKUP, settings, targets, streams, stop),
            new BackupCommand(BackupCommand.Action.RESTORE, settings, targets, streams, stop),
            new BackupCommand(BackupCommand.Action.VERIFY, settings, targets, streams, stop),
            new BucketCommand(BucketCommand.Action.REBUILD, settings, targets, streams, stop),
            new BucketCommand(BucketCommand.Action.TAKE_OVER, settings, targets, streams, stop),
            new ExportCommand(targets, streams, stop),
            new DmsCommand(targets, streams, stop),
            new PolicyCommand(targets, streams),
            new UserCommand(targets, streams, stop)),
        streams,
        stop);
  }
}
