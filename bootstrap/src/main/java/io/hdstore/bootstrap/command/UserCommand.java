package io.hdstore.bootstrap.command;

import io.hdstore.adapters.storage.UserFile;
import io.hdstore.application.access.User;
import io.hdstore.application.access.Users;
import io.hdstore.bootstrap.console.Screen;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.access.ScramHasher;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code hdstore user}. */
final class UserCommand extends HdCommand {
  private static final String ACTIONS = "add|password|token|revoke|remove NAME, or list";

  UserCommand(Environment environment) {
    super(
        environment,
        "user",
        ACTIONS,
        "Manages users, with their passwords and tokens",
        "hdstore user add ann --data /var/lib/hdstore",
        Targets.DATA);
  }

  @Override
  void run(Invocation invocation) throws IOException {
    Path folder = targets.folder(invocation);
    DmsCommand.requireKeepsAccess(folder);
    Users users = new Users(new UserFile(folder), new ScramHasher());
    List<String> words = invocation.arguments();
    if (words.equals(List.of("list"))) {
      targets.requireFolder(invocation);
      for (User user : users.list()) {
        streams.result(user.name() + ": " + secrets(user));
      }
      return;
    }
    // A further word could be a password, so no error repeats the words.
    if (words.size() != 2) {
      throw new UsageException("user takes " + ACTIONS + ", and never a password as an argument");
    }
    if (words.getFirst().matches("password|revoke|remove")) {
      targets.requireFolder(invocation);
    }
    String name = words.getLast();
    switch (words.getFirst()) {
      case "add" -> users.add(name, password());
      case "password" -> users.setPassword(name, password());
      case "token" -> streams.result(users.issueToken(name));
      case "revoke" -> users.revokeToken(name);
      case "remove" -> users.remove(name);
      default -> throw new UsageException("user takes " + ACTIONS);
    }
    DmsCommand.publishAccess(folder);
    String done =
        Map.of("add", "Added", "remove", "Removed").getOrDefault(words.getFirst(), "Changed");
    streams.tell(done + " the user " + name + " in " + folder.toAbsolutePath());
    if (users.list().isEmpty()) {
      streams.notice(
          "No user is left. Unless a policy remains, listeners on loopback with no password let"
              + " anyone in");
    }
  }

  private String password() {
    return stop.unlessRequested(
        () -> {
          if (!streams.inIsTerminal()) {
            return Documents.read(streams.in(), "standard input").replaceFirst("\\R\\z", "");
          }
          String password = askSecret("Password: ");
          if (!password.equals(askSecret("Again: "))) {
            throw new HdException(ErrorCode.INVALID_REQUEST, "The passwords differ");
          }
          return password;
        });
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again when there is no terminal.
  private String askSecret(String prompt) {
    Screen screen = streams.screen();
    if (screen != null) {
      return screen.askSecret(prompt);
    }
    Console console = System.console();
    if (console == null) {
      throw new UsageException("Cannot hide a password while output is redirected. Pipe it in");
    }
    char[] typed = console.readPassword(prompt);
    if (typed == null) {
      throw new HdException(ErrorCode.QUERY_CANCELLED, "Nothing was changed");
    }
    return new String(typed);
  }

  private static String secrets(User user) {
    if (user.password() == null) {
      return user.token() == null ? "no way to log in" : "token";
    }
    return user.token() == null ? "password" : "password and token";
  }
}
