package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Entry;
import io.hdstore.bootstrap.console.Screen;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.CommandOption;

/**
 * Runs a console's entries. Each finds its target anew, so the data folder is free between them,
 * and a service may start or stop on it at any time.
 */
final class ConsoleSession {
  private static final Set<String> OUTSIDE_ONLY =
      Set.of(ConsoleCommand.NAME, "demo", "serve", "sql", "mcp");
  private static final int COMPLETION_SECONDS = 5;

  private final Invocation invocation;
  private final Environment environment;
  private final Optional<URI> service;
  private final ConsoleSql sql;
  private final Map<String, List<String>> vocabulary = new TreeMap<>(ConsoleSql.COMMANDS);
  private boolean hasEnded;

  ConsoleSession(Invocation invocation, Environment environment) {
    this.invocation = invocation;
    this.environment = environment;
    this.service = environment.targets().service(invocation);
    this.sql = new ConsoleSql(SqlCommand.format(invocation));
    for (HdCommand command : Commands.all(environment)) {
      vocabulary.put(
          command.getName(),
          command.getOptions().stream().map(option -> "--" + option.longName()).toList());
    }
    vocabulary.put("help", List.copyOf(vocabulary().keySet()));
    List.of("exit", "quit", "version").forEach(name -> vocabulary.put(name, List.of()));
  }

  /** The commands that work here, with their options and fixed words. */
  Map<String, List<String>> vocabulary() {
    var usable = new TreeMap<>(vocabulary);
    usable.keySet().removeAll(OUTSIDE_ONLY);
    return usable;
  }

  List<Entry> split(String text) {
    return Entry.split(text, vocabulary.keySet());
  }

  String place() {
    return service
        .map(URI::toString)
        .orElseGet(() -> environment.targets().folder(invocation).toAbsolutePath() + "");
  }

  boolean hasEnded() {
    return hasEnded;
  }

  /** Stops at the first failure. */
  void runScript(String script) {
    for (Entry entry : split(script)) {
      try (Stop turn = environment.stop().child()) {
        int status = run(entry, null, turn);
        if (status != 0) {
          long line = script.chars().limit(entry.start()).filter(each -> each == '\n').count() + 1;
          throw new ScriptFailure(line, status);
        }
      }
      if (hasEnded) {
        return;
      }
    }
  }

  /** Reports any failure, and returns the exit status. */
  int run(Entry entry, @Nullable Screen screen, Stop turn) {
    Streams own = environment.streams().inConsole(screen);
    Environment inTurn = environment.with(own, turn);
    OneShotRunner runner = new OneShotRunner(inTurn);
    return runner.attempt(
        () -> {
          turn.check();
          if (entry.kind() == Entry.Kind.COMMAND) {
            return command(entry.words(), runner, own);
          }
          inTurn.targets().runSql(invocation, target -> sql.run(entry.text(), target, own));
          return 0;
        });
  }

  /** For completion, which must not print, wait for long or create a folder. */
  List<Schema> datasetsIfQuick() {
    Streams streams = environment.streams();
    var silent =
        new Streams(streams.in(), streams.out(), new PrintStream(OutputStream.nullOutputStream()));
    try (Stop turn = environment.stop().child()) {
      Targets targets = environment.with(silent, turn).targets();
      if (service.isEmpty() && Files.notExists(targets.folder(invocation))) {
        return List.of();
      }
      CompletableFuture.delayedExecutor(COMPLETION_SECONDS, TimeUnit.SECONDS)
          .execute(turn::interrupt);
      try (Target target = targets.open(invocation)) {
        return target.datasets();
      }
    } catch (HdException | InterruptedException unavailable) {
      return List.of();
    }
  }

  private int command(List<String> words, OneShotRunner runner, Streams own) throws IOException {
    String name = words.getFirst();
    String topic = name.equals("help") ? words.getLast() : name;
    if (OUTSIDE_ONLY.contains(name)) {
      throw new UsageException("Run hdstore " + name + " outside the console");
    } else if (name.equals("exit") || name.equals("quit")) {
      hasEnded = true;
    } else if (ConsoleSql.COMMANDS.containsKey(name)) {
      sql.adjust(name, words.subList(1, words.size()));
    } else if (topic.matches("help|exit|quit") || ConsoleSql.COMMANDS.containsKey(topic)) {
      own.result(
          Overview.ofConsole(
              runner.commands().stream()
                  .filter(command -> !OUTSIDE_ONLY.contains(command.getName()))
                  .toList()));
    } else if (name.matches("help|version") || CommandLine.asksForHelp(words)) {
      return runner.run(words);
    } else {
      return runner.run(aimed(words, runner.command(name)));
    }
    return 0;
  }

  /** Adds the console's folder or service, unless the command names its own. */
  private List<String> aimed(List<String> words, HdCommand command) {
    Invocation own = new Invocation(CommandLine.parse(command, words.subList(1, words.size())));
    if (own.option(Targets.DATA).isPresent() || own.option(Targets.URL).isPresent()) {
      return words;
    }
    CommandOption target = service.isPresent() ? Targets.URL : Targets.DATA;
    if (!command.getOptions().contains(target)) {
      throw new UsageException(
          command.getName() + " works on a data folder, and not through --url. Add --data DIR");
    }
    List<String> aimed = new ArrayList<>(words);
    aimed.add(1, "--" + target.longName() + "=" + place());
    return aimed;
  }
}
