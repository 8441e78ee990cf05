package io.hdstore.bootstrap.settings;

import io.hdstore.application.sql.SqlSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The settings. Each is checked when it is asked for. */
public record Settings(Variables variables) {
  private static final long YEAR_MILLIS = Duration.ofDays(365).toMillis();

  public static Settings defaults() {
    return of(Map.of());
  }

  /** The settings that these environment variables make. */
  public static Settings of(Map<String, String> variables) {
    return new Settings(new Variables(variables));
  }

  public Path dataFolder() {
    Path home = Path.of(variables.text("HOME").orElse(System.getProperty("user.home")));
    Path userData =
        variables.text("XDG_DATA_HOME").map(Path::of).orElse(home.resolve(".local/share"));
    return variables.text("HD_DATA_DIR").map(Path::of).orElse(userData.resolve("hdstore"));
  }

  /** How long to wait for another command to leave the data folder. */
  public Duration folderWait() {
    return Duration.ofMillis(variables.number("HD_DATA_WAIT_MS", 600_000, 0, YEAR_MILLIS));
  }

  public Duration queryTimeout() {
    return Duration.ofMillis(
        variables.number(
            "HD_SQL_QUERY_TIMEOUT_MS", SqlSettings.DEFAULT_TIMEOUT.toMillis(), 1, YEAR_MILLIS));
  }

  public long queryMemory() {
    return variables.megabytes("HD_SQL_QUERY_MEMORY_MB", Runtime.getRuntime().maxMemory() / 4);
  }

  public boolean pushdown() {
    return variables.enabled("HD_SQL_PUSHDOWN_ENABLED");
  }

  public boolean summaries() {
    return variables.enabled("HD_SQL_SUMMARIES_ENABLED");
  }

  public boolean warmUp() {
    return variables.enabled("HD_WARM_UP_ENABLED");
  }

  public long indexCache() {
    return variables.megabytes("HD_INDEX_CACHE_MB", Runtime.getRuntime().maxMemory() / 8);
  }

  public long maxUpload() {
    return variables.megabytes("HD_SQL_HTTP_MAX_UPLOAD_MB", 8L << 30);
  }

  /** What a command sends to the service that {@code --url} names. */
  public Optional<String> httpPassword() {
    return variables.password(Door.HTTP.variable("PASSWORD_FILE"));
  }

  /** The listeners that are enabled. */
  public List<Binding> bindings() {
    return Arrays.stream(Door.values())
        .filter(door -> variables.enabled(door.variable("ENABLED")))
        .map(door -> Binding.read(door, variables))
        .toList();
  }
}
