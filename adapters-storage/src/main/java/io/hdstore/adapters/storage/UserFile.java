package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.application.access.Salt;
import io.hdstore.application.access.User;
import io.hdstore.application.access.UserStore;
import io.hdstore.application.access.Verifier;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.file.Seal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps users in the data folder, in a text file that only its owner can read. It needs no hold on
 * the folder, so a command can change it under a running service. After the heading, each line is:
 *
 * <pre>name iterations salt password token</pre>
 *
 * where a password or token is {@code storedKey:serverKey}, or {@code -} for none. The last line is
 * the file's seal.
 */
public final class UserFile implements UserStore {
  private static final String HEADING = "hdstore users 1";
  private static final String VERIFIER = "(?:-|([A-Za-z0-9+/]{43}=):([A-Za-z0-9+/]{43}=))";
  private static final Pattern LINE =
      Pattern.compile("(\\S+) ([1-9]\\d{3,6}) ([A-Za-z0-9+/]{22}==) " + VERIFIER + " " + VERIFIER);

  private final Path folder;
  private final Path file;
  private volatile Parsed latest = new Parsed(new byte[0], Map.of());

  private record Parsed(byte[] bytes, Map<String, User> users) {}

  public UserFile(Path folder) {
    this.folder = folder;
    this.file = folder.resolve("hdstore.users");
  }

  @Override
  public Map<String, User> users() {
    if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
      return Map.of();
    }
    byte[] bytes;
    try {
      bytes = Files.readAllBytes(file);
    } catch (IOException e) {
      throw Disk.failed("read", file, e);
    }
    Parsed parsed = latest;
    if (bytes.length == 0 || !Arrays.equals(bytes, parsed.bytes())) {
      parsed = new Parsed(bytes, parse(Seal.open(file, bytes).lines().toList()));
      latest = parsed;
    }
    return parsed.users();
  }

  @Override
  public void update(Consumer<Map<String, User>> change) {
    Disk.createFolder(folder);
    PrivateFile kept = new PrivateFile(file);
    kept.exclusively(
        () -> {
          Map<String, User> users = new TreeMap<>(users());
          change.accept(users);
          kept.replace(
              users.values().stream()
                  .map(UserFile::line)
                  .collect(Collectors.joining("", HEADING + "\n", "")));
        });
  }

  private Map<String, User> parse(List<String> lines) {
    if (lines.isEmpty() || !lines.getFirst().equals(HEADING)) {
      throw Disk.damaged(file, "it does not begin with \"" + HEADING + "\"");
    }
    Map<String, User> users = new HashMap<>();
    for (int i = 1; i < lines.size(); i++) {
      Matcher line = LINE.matcher(lines.get(i));
      if (!line.matches()) {
        throw Disk.damaged(file, "line " + (i + 1) + " does not describe a user");
      }
      Salt salt = new Salt(line.group(3), Integer.parseInt(line.group(2)));
      users.put(line.group(1), new User(line.group(1), salt, verifier(line, 4), verifier(line, 6)));
    }
    return Map.copyOf(users);
  }

  private static @Nullable Verifier verifier(Matcher line, int group) {
    return line.group(group) == null
        ? null
        : new Verifier(line.group(group), line.group(group + 1));
  }

  private static String line(User user) {
    return "%s %s %s %s %s\n"
        .formatted(
            user.name(),
            user.salt().iterations(),
            user.salt().bytes(),
            text(user.password()),
            text(user.token()));
  }

  private static String text(@Nullable Verifier verifier) {
    return verifier == null ? "-" : verifier.storedKey() + ":" + verifier.serverKey();
  }
}
