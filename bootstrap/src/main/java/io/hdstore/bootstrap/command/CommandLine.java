package io.hdstore.bootstrap.command;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.springframework.shell.core.command.CommandArgument;
import org.springframework.shell.core.command.CommandOption;
import org.springframework.shell.core.command.ParsedInput;

/**
 * Turns the words of a command line into Spring Shell's input. Its own parser would join them and
 * split them again, which breaks SQL.
 */
final class CommandLine {
  /** Narrow, so that a statement may begin with a {@code --} comment. */
  private static final Pattern OPTION =
      Pattern.compile("(--?[A-Za-z][A-Za-z0-9_-]*)(?:=(.*))?", Pattern.DOTALL);

  private CommandLine() {}

  static boolean asksForHelp(List<String> words) {
    return words.stream()
        .takeWhile(word -> !word.equals("--"))
        .anyMatch(word -> word.equals("--help") || word.equals("-h"));
  }

  static ParsedInput parse(HdCommand command, List<String> words) {
    words.forEach(CommandLine::requireDecoded);
    Map<String, CommandOption> options = new LinkedHashMap<>();
    List<String> arguments = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      Matcher parts = OPTION.matcher(word);
      if (word.equals("--")) {
        rest.forEachRemaining(arguments::add);
      } else if (parts.matches()) {
        if (options.put(parts.group(1), option(command, parts, rest)) != null) {
          throw new UsageException(parts.group(1) + " is given twice");
        }
      } else {
        arguments.add(word);
      }
    }
    return new ParsedInput(
        command.getName(),
        List.of(),
        List.copyOf(options.values()),
        IntStream.range(0, arguments.size())
            .mapToObj(i -> CommandArgument.with().index(i).value(arguments.get(i)).build())
            .toList());
  }

  private static CommandOption option(HdCommand command, Matcher parts, Iterator<String> rest) {
    String flag = parts.group(1);
    CommandOption known =
        command.getOptions().stream()
            .filter(each -> flag.equals("--" + each.longName()))
            .findFirst()
            .orElseThrow(() -> new UsageException(command.getName() + " has no option " + flag));
    String value = parts.group(2);
    if (Boolean.class.equals(known.type())) {
      if (value != null) {
        throw new UsageException(flag + " takes no value");
      }
      value = "true";
    } else if (value == null) {
      String next = rest.hasNext() ? rest.next() : "";
      value = next.startsWith("--") ? "" : next;
    }
    if (value.isEmpty()) {
      throw new UsageException(flag + " needs a value");
    }
    return CommandOption.with().longName(flag.substring(2)).value(value).build();
  }

  /** Java replaces what the locale cannot decode, and a changed literal would match other rows. */
  private static void requireDecoded(String word) {
    String encoding = System.getProperty("sun.jnu.encoding", "UTF-8");
    if (!encoding.equals("UTF-8") && word.indexOf(0xfffd) >= 0) {
      throw new UsageException("Cannot read an argument as " + encoding + ". Use a UTF-8 locale");
    }
  }
}
