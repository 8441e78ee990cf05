package io.hdstore.bootstrap.command;

import io.hdstore.adapters.web.api.ApiClient;
import io.hdstore.application.access.Credentials;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.service.ServiceFile;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.shell.core.command.CommandOption;
import org.springframework.util.FileSystemUtils;

/** Finds what a command works on, from its options and from who holds the data folder. */
final class Targets {
  static final CommandOption DATA =
      HdCommand.option("data", "The data folder (HD_DATA_DIR, or ~/.local/share/hdstore)");
  static final CommandOption URL =
      HdCommand.option("url", "A service's HTTP API, such as http://127.0.0.1:8081");

  private static final Duration RETRY = Duration.ofMillis(100);

  private final Settings settings;
  private final Consumer<String> notices;
  private final Stop stop;

  Targets(Settings settings, Consumer<String> notices, Stop stop) {
    this.settings = settings;
    this.notices = notices;
    this.stop = stop;
  }

  /** For a command that opens its target again and again. */
  Targets givingEachNoticeOnce() {
    Set<String> given = new HashSet<>();
    return new Targets(
        settings, notice -> Optional.of(notice).filter(given::add).ifPresent(notices), stop);
  }

  Target open(Invocation invocation) throws InterruptedException {
    return open(invocation, stop.newLifecycle());
  }

  Target open(Invocation invocation, QueryLifecycle lifecycle) throws InterruptedException {
    requireFolder(invocation);
    return openOrCreate(invocation, lifecycle);
  }

  /** What a command does with its target. */
  interface Work {
    void run(Target target) throws IOException;
  }

  /** A statement that names no dataset needs no folder, so it gets an empty one for a moment. */
  void runSql(Invocation invocation, Work work) throws IOException, InterruptedException {
    if (!lacksFolder(invocation)) {
      try (Target target = open(invocation)) {
        work.run(target);
      }
      return;
    }
    HdException missing = noFolder(invocation);
    Path empty = Files.createTempDirectory("hdstore-sql-");
    try (Target target =
        new Target.Folder(Core.open(empty, settings.bucket().without()), stop.newLifecycle())) {
      work.run(target);
      notices.accept(missing.getMessage());
    } catch (HdException failure) {
      throw failure.code() == ErrorCode.UNKNOWN_DATASET ? missing : failure;
    } finally {
      FileSystemUtils.deleteRecursively(empty);
    }
  }

  /** A folder that the user named and that is missing is most likely mistyped. */
  void requireFolder(Invocation invocation) {
    if (lacksFolder(invocation)) {
      throw noFolder(invocation);
    }
  }

  private boolean lacksFolder(Invocation invocation) {
    Path folder = folder(invocation);
    return service(invocation).isEmpty()
        && Files.notExists(folder)
        && !folder.equals(settings.defaultDataFolder());
  }

  private HdException noFolder(Invocation invocation) {
    return HdException.invalid(
        "There is no data folder at %s. \"hdstore load\" or \"hdstore serve\" makes one"
            .formatted(folder(invocation).toAbsolutePath()));
  }

  /**
   * @param lifecycle its end stops the wait for the folder, and the work
   */
  Target openOrCreate(Invocation invocation, QueryLifecycle lifecycle) throws InterruptedException {
    Optional<URI> service = service(invocation);
    if (service.isPresent()) {
      return new Target.Remote(client(service.get(), lifecycle), /* asOwner= */ false);
    }
    Path folder = folder(invocation);
    return whenFree(
        folder,
        contact -> new Target.Remote(client(contact, lifecycle), /* asOwner= */ true),
        () -> {
          lifecycle.checkRunning();
          settings.cluster().refuse();
          Casting.requireAlone(folder);
          return new Target.Folder(Core.open(folder, settings), lifecycle);
        });
  }

  /** For what only a running service can answer. */
  ApiClient client(Invocation invocation) {
    QueryLifecycle lifecycle = stop.newLifecycle();
    Path folder = folder(invocation);
    return service(invocation)
        .map(url -> client(url, lifecycle))
        .or(() -> ServiceFile.find(folder).map(contact -> client(contact, lifecycle)))
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.UPSTREAM_UNAVAILABLE,
                    "No service runs on " + folder + ". Start hdstore serve, or give --url"));
  }

  /** The service that the command line names, if it names one. */
  Optional<URI> service(Invocation invocation) {
    Optional<String> url = invocation.option(URL);
    if (url.isPresent() && invocation.option(DATA).isPresent()) {
      throw new UsageException("Give --data or --url, not both");
    }
    return url.map(text -> parse(text).orElseThrow(() -> invocation.bad(URL, "http://HOST:PORT")));
  }

  Path folder(Invocation invocation) {
    return invocation.option(DATA).map(Path::of).orElseGet(settings::dataFolder);
  }

  /** Opens the folder once no other command holds it, unless a service turns out to run on it. */
  <T> T whenFree(Path folder, Function<ServiceFile.Contact, T> served, Supplier<T> open)
      throws InterruptedException {
    long deadline = System.nanoTime() + settings.folderWait().toNanos();
    if (Files.notExists(folder)) {
      notices.accept("Starting a new, empty data folder at " + folder.toAbsolutePath());
    }
    for (boolean told = false; ; told = true) {
      Optional<ServiceFile.Contact> contact = ServiceFile.find(folder);
      if (contact.isPresent()) {
        return served.apply(contact.get());
      }
      try {
        return open.get();
      } catch (HdException e) {
        if (e.code() != ErrorCode.FOLDER_IN_USE || System.nanoTime() - deadline >= 0) {
          throw e;
        }
      }
      if (!told) {
        notices.accept("Waiting for another command to finish with " + folder);
      }
      Thread.sleep(RETRY);
      stop.check();
    }
  }

  private ApiClient client(URI service, QueryLifecycle lifecycle) {
    return new ApiClient(
        service, settings.httpCredentials().orElse(null), settings.trust().orElse(null), lifecycle);
  }

  private static ApiClient client(ServiceFile.Contact contact, QueryLifecycle lifecycle) {
    return new ApiClient(contact.url(), new Credentials("", contact.token()), null, lifecycle);
  }

  private static Optional<URI> parse(String text) {
    try {
      return Optional.of(new URI(text))
          .filter(url -> "http".equals(url.getScheme()) || "https".equals(url.getScheme()))
          .filter(url -> url.getHost() != null && url.getPort() <= 65_535)
          .filter(
              url ->
                  url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
