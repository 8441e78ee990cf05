package io.hdstore.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.fault.Faults;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.interchange.file.FileFaults;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.springframework.shell.core.InputReader;
import org.springframework.shell.core.command.CommandContext;
import org.springframework.shell.core.command.CommandExecutionException;
import org.springframework.shell.core.command.CommandExecutor;
import org.springframework.shell.core.command.CommandRegistry;
import org.springframework.shell.core.command.ParsedInput;

/** Runs the command that the program's arguments name, and reports how it ended. */
public final class OneShotRunner {
  private static final int FAILED = 1;
  private static final int MISUSED = 2;
  private static final int PIPE_CLOSED = 141;

  private final List<HdCommand> commands;
  private final CommandRegistry registry = new CommandRegistry();
  private final Streams streams;
  private final Stop stop;

  public OneShotRunner(Environment environment) {
    commands = Commands.all(environment);
    streams = environment.streams();
    stop = environment.stop();
    commands.forEach(registry::registerCommand);
  }

  /** Returns the exit status. */
  public int run(List<String> words) {
    List<String> line = withCommand(words);
    return attempt(() -> dispatch(line), line.getFirst());
  }

  List<HdCommand> commands() {
    return commands;
  }

  /** Returns the work's exit status, or reports its failure and returns the status of that. */
  int attempt(Callable<Integer> work) {
    return attempt(work, "");
  }

  private int attempt(Callable<Integer> work, String name) {
    try {
      return work.call();
    } catch (CommandExecutionException e) {
      return report(Objects.requireNonNullElse(e.getCause(), e), name);
    } catch (Exception | Error e) {
      return report(e, name);
    }
  }

  /** A command line of options alone is the console's. */
  private static List<String> withCommand(List<String> words) {
    int next = 0;
    while (next < words.size() && words.get(next).matches("(?s)--(?!help|version).+")) {
      next += words.get(next).contains("=") ? 1 : 2;
    }
    return next < words.size()
        ? words
        : Stream.concat(Stream.of(ConsoleCommand.NAME), words.stream()).toList();
  }

  private int dispatch(List<String> words) throws IOException {
    String name = words.getFirst();
    List<String> rest = words.stream().skip(1).toList();
    switch (name) {
      case "--version", "version" -> streams.result("hdstore " + Service.version());
      case "--help", "-h", "help" ->
          streams.result(
              rest.isEmpty() ? Overview.ofProgram(commands) : command(rest.getFirst()).getHelp());
      default -> {
        if (!CommandLine.asksForHelp(rest)) {
          return execute(CommandLine.parse(command(name), rest));
        }
        streams.result(command(name).getHelp());
      }
    }
    return 0;
  }

  private int execute(ParsedInput input) {
    var writer = new PrintWriter(streams.out(), true, UTF_8);
    var context = new CommandContext(input, registry, writer, new InputReader() {});
    return new CommandExecutor(registry).execute(context).code();
  }

  HdCommand command(String name) {
    return commands.stream()
        .filter(command -> command.getName().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    name.startsWith("-")
                        ? "The command must come before " + name
                        : "There is no command \"" + name + "\""));
  }

  private int report(Throwable failure, String name) {
    if (failure instanceof ScriptFailure script) {
      if (script.status() != PIPE_CLOSED) {
        streams.tell(String.valueOf(script.getMessage()));
      }
      return script.status();
    }
    if (stop.status() != 0) {
      streams.tell("Stopped");
      return stop.status();
    }
    switch (failure) {
      case UsageException misuse -> {
        String topic =
            commands.stream().anyMatch(each -> each.getName().equals(name)) ? " " + name : "";
        String help = streams.screen() == null ? "hdstore" + topic + " --help" : "help" + topic;
        streams.tell("Error: " + misuse.getMessage() + ". See " + help);
        return MISUSED;
      }
      case IOException closed when "Broken pipe".equals(closed.getMessage()) -> {
        return PIPE_CLOSED;
      }
      case IOException io -> streams.tell("Error: " + describe(io));
      case UncheckedIOException io ->
          streams.tell("Error: " + describe(Objects.requireNonNull(io.getCause())));
      case OutOfMemoryError _ -> streams.tell("Error: Out of memory. Raise -Xmx in JAVA_OPTS");
      default -> streams.tell("Error: " + Faults.explain(failure).getMessage());
    }
    return FAILED;
  }

  private static String describe(IOException failure) {
    return failure instanceof FileSystemException onFile && onFile.getReason() == null
        ? "Cannot use " + onFile.getFile() + ": " + FileFaults.reason(onFile)
        : "Input or output failed: " + FileFaults.reason(failure);
  }
}
