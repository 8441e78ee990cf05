package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.shell.core.command.AbstractCommand;
import org.springframework.shell.core.command.CommandContext;
import org.springframework.shell.core.command.CommandOption;
import org.springframework.shell.core.command.ExitStatus;

/** A command, with its usage, options and example as its help. */
abstract class HdCommand extends AbstractCommand {
  final Settings settings;
  final Targets targets;
  final Streams streams;
  final Stop stop;

  private final String usage;
  private final String example;

  /**
   * @param usage the arguments, as help shows them after the name
   */
  HdCommand(
      Environment environment,
      String name,
      String usage,
      String description,
      String example,
      CommandOption... options) {
    super(name, description);
    settings = environment.settings();
    targets = environment.targets();
    streams = environment.streams();
    stop = environment.stop();
    this.usage = usage;
    this.example = example;
    setOptions(List.of(options));
  }

  abstract void run(Invocation invocation) throws IOException, InterruptedException;

  static CommandOption option(String name, String description) {
    return CommandOption.with().longName(name).description(description).type(String.class).build();
  }

  /** An option that takes no value. */
  static CommandOption flag(String name, String description) {
    return CommandOption.with().longName(name).description(description).type(Boolean.class).build();
  }

  @Override
  public final ExitStatus doExecute(CommandContext context)
      throws IOException, InterruptedException {
    Invocation invocation = new Invocation(context.parsedInput());
    if (usage.isEmpty() && !invocation.arguments().isEmpty()) {
      throw new UsageException("Did not expect \"" + invocation.arguments().getFirst() + "\"");
    }
    run(invocation);
    return ExitStatus.OK;
  }

  @Override
  public final String getHelp() {
    String options =
        getOptions().stream()
            .map(option -> "  --%-12s%s\n".formatted(option.longName(), option.description()))
            .collect(Collectors.joining());
    return "%s\n\n%s.\n\nOptions:\n%s\nExample:\n  %s"
        .formatted(usage(), getDescription(), options, example);
  }

  private String usage() {
    return ("Usage: hdstore " + getName() + " " + usage).strip() + " [OPTIONS]";
  }
}
