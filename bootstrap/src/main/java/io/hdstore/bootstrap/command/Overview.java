package io.hdstore.bootstrap.command;

import java.util.List;
import java.util.stream.Collectors;

/** The list of commands that help shows. */
final class Overview {
  /** A command that none names falls into the last. */
  private static final List<Group> GROUPS =
      List.of(
          new Group("Start", List.of("demo", "serve", "load")),
          new Group(
              "Ask", List.of("console", "sql", "datasets", "describe", "stats", "export", "mcp")),
          new Group(
              "Keep",
              List.of("alter", "delete", "drop", "retention", "backup", "restore", "verify")),
          new Group("Operate", List.of()));

  private record Group(String title, List<String> names) {}

  private Overview() {}

  static String ofProgram(List<HdCommand> commands) {
    return """
    hdstore stores time-indexed records, above all network flows, and answers SQL.

    Usage: hdstore [COMMAND] [ARGUMENTS] [OPTIONS]
    %s
    With no command it opens the console. "hdstore COMMAND --help" shows a command's
    options and an example, and "hdstore --version" the version.\
    """
        .formatted(list(commands));
  }

  static String ofConsole(List<HdCommand> commands) {
    return """
    SQL ends with a semicolon, and a command with its line. Tab completes.
    Ctrl-C cancels. "help COMMAND" shows a command's options and an example.
    %s
    Console:
      layout     "layout records" shows a block for each row, "layout table" a table
      rows       "rows 1000" shows that many rows of an answer
      timing     "timing off" hides how long a statement took, "timing on" shows it
      exit       Leaves, as Ctrl-D does\
    """
        .formatted(list(commands));
  }

  private static String list(List<HdCommand> commands) {
    StringBuilder text = new StringBuilder();
    for (Group group : GROUPS) {
      text.append(
          commands.stream()
              .filter(command -> groupOf(command).equals(group))
              .map(command -> "  %-11s%s\n".formatted(command.getName(), command.getDescription()))
              .collect(Collectors.joining("", "\n" + group.title() + ":\n", "")));
    }
    return text.toString();
  }

  private static Group groupOf(HdCommand command) {
    return GROUPS.stream()
        .filter(group -> group.names().contains(command.getName()))
        .findFirst()
        .orElse(GROUPS.getLast());
  }
}
