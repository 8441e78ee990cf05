package io.hdstore.adapters.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.application.access.Salt;
import io.hdstore.application.access.User;
import io.hdstore.application.access.UserStore;
import io.hdstore.application.access.Verifier;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
 * where a password or token is {@code storedKey:serverKey}, or {@code -} for none.
 */
public final class UserFile implements UserStore {
  private static final String HEADING = "hdstore users 1";
  private static final String VERIFIER = "(?:-|([A-Za-z0-9+/]{43}=):([A-Za-z0-9+/]{43}=))";
  private static final Pattern LINE =
      Pattern.compile("(\\S+) ([1-9]\\d{3,6}) ([A-Za-z0-9+/]{22}==) " + VERIFIER + " " + VERIFIER);

  /** A file lock keeps out other processes only. */
  private static final Object CHANGING = new Object();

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
      parsed = new Parsed(bytes, parse(new String(bytes, UTF_8).lines().toList()));
      latest = parsed;
    }
    return parsed.users();
  }

  @Override
  public void update(Consumer<Map<String, User>> change) {
    Disk.createFolder(folder);
    Path lock = folder.resolve("hdstore.users.lock");
    synchronized (CHANGING) {
      try (FileChannel channel = openPrivately(lock, StandardOpenOption.CREATE);
          var _ = channel.lock()) {
        Map<String, User> users = new TreeMap<>(users());
        change.accept(users);
        write(users.values());
      } catch (IOException e) {
        throw Disk.failed("change", file, e);
      }
    }
  }

  private void write(Collection<User> users) throws IOException {
    Path draft = folder.resolve("hdstore.users.new");
    String text =
        users.stream().map(UserFile::line).collect(Collectors.joining("", HEADING + "\n", ""));
    Files.deleteIfExists(draft);
    try (FileChannel channel = openPrivately(draft, StandardOpenOption.CREATE_NEW)) {
      Channels.newOutputStream(channel).write(text.getBytes(UTF_8));
      channel.force(true);
    }
    Disk.rename(draft, file);
    Disk.syncFolder(folder);
  }

  /**
   * Root's files go to the folder's owner, or a service that runs as that owner would be shut out.
   */
  private FileChannel openPrivately(Path path, StandardOpenOption creation) throws IOException {
    FileChannel channel =
        FileChannel.open(
            path,
            Set.of(creation, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      var view =
          Files.getFileAttributeView(path, FileOwnerAttributeView.class, LinkOption.NOFOLLOW_LINKS);
      if (view.getOwner().getName().equals("root")) {
        view.setOwner(Files.getOwner(folder));
      }
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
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
