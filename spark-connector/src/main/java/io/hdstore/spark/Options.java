package io.hdstore.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.spark.client.HdstoreException;
import io.hdstore.spark.client.Service;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** What the user gave as options. No message repeats a value that may hold a secret. */
final class Options {
  private static final List<String> NAMES =
      List.of(
          "url",
          "dataset",
          "path",
          "token",
          "user",
          "password",
          "caFile",
          "partitionRows",
          "pushdown");
  private static final Pattern DATASET = Pattern.compile("[\\p{L}\\p{N}_.-]+");
  private static final Pattern TOKEN = Pattern.compile("[ -~]+");

  private final CaseInsensitiveStringMap given;

  Options(CaseInsensitiveStringMap given) {
    this.given = given;
    for (String name : given.keySet()) {
      if (NAMES.stream().noneMatch(name::equalsIgnoreCase)) {
        throw invalid("hdstore has no option named \"" + name + "\". It has " + NAMES);
      }
    }
  }

  String dataset() {
    String id = given.getOrDefault("dataset", given.getOrDefault("path", ""));
    if (!DATASET.matcher(id).matches()) {
      throw invalid("Give a dataset's ID to load() or save(), or as the option \"dataset\"");
    }
    return id;
  }

  Service service() {
    return new Service(url(), authorization(), authorities());
  }

  long partitionRows() {
    String rows = given.getOrDefault("partitionRows", "4000000");
    if (!rows.matches("[1-9][0-9]{0,14}")) {
      throw invalid("The option partitionRows must be a positive whole number, not " + rows);
    }
    return Long.parseLong(rows);
  }

  boolean pushdown() {
    return given.getBoolean("pushdown", true);
  }

  private URI url() {
    String rule = "The option url must be like https://host:8081, with no user name or password";
    try {
      URI url =
          new URI(given.getOrDefault("url", "http://127.0.0.1:8081").replaceFirst("/*$", "/"));
      String scheme = Objects.requireNonNullElse(url.getScheme(), "").toLowerCase(Locale.ROOT);
      if (!scheme.matches("https?")
          || url.getHost() == null
          || url.getUserInfo() != null
          || url.getQuery() != null
          || url.getFragment() != null) {
        throw invalid(rule);
      }
      return url.normalize();
    } catch (URISyntaxException mayQuoteAPassword) {
      throw invalid(rule);
    }
  }

  private String authorization() {
    if (given.containsKey("token")) {
      String token = given.get("token").strip();
      if (!TOKEN.matcher(token).matches() || given.containsKey("password")) {
        throw invalid("The option token must be one line of ASCII, and excludes a password");
      }
      return "Bearer " + token;
    }
    if (!given.containsKey("user") && !given.containsKey("password")) {
      return "";
    }
    String login = given.getOrDefault("user", "") + ":" + given.getOrDefault("password", "");
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }

  /** The driver reads the file, so executors need no copy. */
  private String authorities() {
    String file = given.get("caFile");
    try {
      return file == null ? "" : Files.readString(Path.of(file));
    } catch (IOException e) {
      throw invalid(
          "Cannot read the caFile " + file + " as PEM. It must be a text file on the driver");
    }
  }

  private static HdstoreException invalid(String message) {
    return new HdstoreException("invalid_request", message);
  }
}
