package example;

import io.hdstore.sdk.connection.Connection;
import java.nio.file.Path;
import java.util.Objects;

/** Connects in direct mode if {@code HD_DMS_URL} is set, and otherwise through the proxy. */
final class Connect {
  private Connect() {}

  static Connection fromEnvironment() {
    return System.getenv("HD_DMS_URL") == null ? throughProxy() : directly();
  }

  static Connection throughProxy() {
    return Connection.toProxy(setting("HD_PROXY_URL"))
        .authority(Path.of(setting("HD_AUTHORITY")))
        .token(token())
        .connect();
  }

  static Connection directly() {
    return Connection.direct(setting("HD_DMS_URL"))
        .registrationToken(setting("HD_REGISTRATION_TOKEN"))
        .folder(Path.of("registration"))
        .connect();
  }

  /** A service that has no users needs none. */
  static String token() {
    return System.getenv().getOrDefault("HD_TOKEN", "");
  }

  static String setting(String name) {
    return Objects.requireNonNull(System.getenv(name), "Set " + name);
  }
}
