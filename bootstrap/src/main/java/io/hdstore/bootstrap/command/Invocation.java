package io.hdstore.bootstrap.command;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.shell.core.command.CommandArgument;
import org.springframework.shell.core.command.CommandOption;
import org.springframework.shell.core.command.ParsedInput;

/** The options and arguments that a command was given. */
record Invocation(ParsedInput input) {
  Optional<String> option(CommandOption option) {
    return input.options().stream()
        .filter(given -> Objects.equals(given.longName(), option.longName()))
        .findFirst()
        .map(CommandOption::value);
  }

  /** An option whose value names one of the choices. */
  <E extends Enum<E>> Optional<E> choice(CommandOption option, List<E> choices) {
    return option(option)
        .map(
            value ->
                choices.stream()
                    .filter(choice -> name(choice).equalsIgnoreCase(value))
                    .findFirst()
                    .orElseThrow(() -> bad(option, names(choices))));
  }

  List<String> arguments() {
    return input.arguments().stream().map(CommandArgument::value).toList();
  }

  UsageException bad(CommandOption option, String expected) {
    return new UsageException(
        "--%s must be %s, not \"%s\""
            .formatted(option.longName(), expected, option(option).orElse("")));
  }

  /** The choices as they are typed, such as "a, b or c". */
  static String names(List<? extends Enum<?>> choices) {
    return choices.stream()
        .map(Invocation::name)
        .collect(Collectors.joining(", "))
        .replaceFirst(", (\\w+)$", " or $1");
  }

  private static String name(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
