package io.hdstore.bootstrap.settings;

import io.hdstore.adapters.collector.CollectorSettings;
import io.hdstore.adapters.kafka.KafkaSettings;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.access.Gateways;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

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
    return variables.text("HD_DATA_DIR").map(Path::of).orElseGet(this::defaultDataFolder);
  }

  public Path defaultDataFolder() {
    return userFolder("XDG_DATA_HOME", ".local/share");
  }

  public Path historyFile() {
    return userFolder("XDG_STATE_HOME", ".local/state").resolve("history");
  }

  private Path userFolder(String variable, String inHome) {
    Path home = Path.of(variables.text("HOME").orElse(System.getProperty("user.home")));
    return variables.text(variable).map(Path::of).orElse(home.resolve(inHome)).resolve("hdstore");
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

  public List<Path> geoFiles() {
    return variables.text("HD_GEOIP_FILES").stream()
        .flatMap(text -> Stream.of(text.split(",")))
        .map(name -> Path.of(name.strip()))
        .toList();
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

  /** How far back a statement with no condition on time reads; zero for all the way. */
  public Duration lookback() {
    return Duration.ofSeconds(
        variables.number("HD_SQL_DEFAULT_LOOKBACK_SEC", 0, 0, Integer.MAX_VALUE));
  }

  public long maxRows() {
    return variables.number("HD_SQL_MAX_ROWS", 0, 0, 1_000_000_000_000L);
  }

  public int queryWeight() {
    return (int) variables.number("HD_SQL_QUERY_QOS", 1, 1, 255);
  }

  /** The batch width of a dataset whose schema is inferred, in seconds. */
  public long timeIndexInterval() {
    return variables.number("HD_TIME_INDEX_INTERVAL", Schema.DEFAULT_INTERVAL, 1, 86_400);
  }

  public BucketSettings bucket() {
    return new BucketSettings(variables);
  }

  public ClusterSettings cluster() {
    return new ClusterSettings(variables);
  }

  /** What a command sends to the service that {@code --url} names. */
  public Optional<Credentials> httpCredentials() {
    return variables
        .password(Door.HTTP.variable("PASSWORD_FILE"))
        .map(secret -> new Credentials(variables.text("HD_USER").orElse(""), secret));
  }

  public Optional<SSLContext> trust() {
    return Tls.trust(variables);
  }

  public Optional<Tls> tls() {
    return Tls.read(variables);
  }

  public Gateways gateways() {
    String headerName = "HD_GATEWAY_USER_HEADER";
    String header = variables.text(headerName).orElse(Gateways.NONE.userHeader());
    if (!header.matches("(?i)(?!.*-bin$)[a-z][a-z0-9-]*")) {
      throw variables.bad(headerName, "the name of a header");
    }
    return new Gateways(variables.networks("HD_GATEWAY_NETWORKS"), header);
  }

  public CollectorSettings collector(Path folder) {
    return Collecting.read(variables, folder);
  }

  /** Empty unless Kafka is to be read. */
  public Optional<KafkaSettings> kafka() {
    return variables.text(Consuming.TOPICS).isEmpty() && variables.text(Consuming.BROKERS).isEmpty()
        ? Optional.empty()
        : Optional.of(Consuming.read(variables));
  }

  /** The listeners that are enabled. */
  public List<Binding> bindings() {
    return Arrays.stream(Door.values())
        .filter(door -> variables.enabled(door.variable("ENABLED")))
        .map(door -> Binding.read(door, variables))
        .toList();
  }
}
