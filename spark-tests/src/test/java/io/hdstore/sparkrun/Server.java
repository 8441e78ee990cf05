package io.hdstore.sparkrun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.awaitility.Awaitility;

/**
 * {@code hdstore serve} in a process of its own, with TLS and a password. Its look-back, which
 * Spark must not be subject to, leaves out all the tests' rows.
 */
final class Server implements AutoCloseable {
  static final String SECRET = "a-secret-of-the-tests";

  private static final Pattern URL = Pattern.compile("https://127\\.0\\.0\\.1:[0-9]+");

  private final Path folder;
  private final String jdk = run("../.ci/find-jdk").strip();
  private final HttpClient client;
  private final Process process;

  Server(Path folder) throws Exception {
    this.folder = folder;
    client = HttpClient.newBuilder().sslContext(certify()).build();
    ProcessBuilder serve = hdstore("serve");
    serve
        .environment()
        .putAll(
            Map.of(
                "HD_WARM_UP_ENABLED",
                "false",
                "HD_SQL_MAX_ROWS",
                "50000",
                "HD_SQL_DEFAULT_LOOKBACK_SEC",
                "60",
                "HD_SQL_PGWIRE_ENABLED",
                "false",
                "HD_SQL_FLIGHTSQL_ENABLED",
                "false",
                "HD_SQL_HEALTH_ADDRESS",
                "127.0.0.1:0",
                "HD_SQL_HTTP_ADDRESS",
                "127.0.0.1:0",
                "HD_SQL_HTTP_PASSWORD_FILE",
                write("password", SECRET),
                "HD_TLS_CERT_FILE",
                certificate().toString(),
                "HD_TLS_KEY_FILE",
                folder.resolve("key.pem").toString()));
    // Once a test has added a user, the metrics ask for a login too.
    serve.environment().put("HD_SQL_HEALTH_PASSWORD_FILE", write("password", SECRET));
    process = serve.redirectOutput(folder.resolve("log").toFile()).start();
  }

  Path certificate() {
    return folder.resolve("cert.pem");
  }

  String url() {
    return urls().get(0);
  }

  ProcessBuilder hdstore(String... words) throws IOException {
    String libraries = Files.readString(Path.of("../bootstrap/target/classpath")).strip();
    List<String> command = new ArrayList<>(List.of(jdk + "/bin/java", "-Xmx1g"));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.add("--add-opens=java.base/java.nio=ALL-UNNAMED");
    command.addAll(List.of("-cp", "../bootstrap/target/classes:" + libraries));
    command.add("io.hdstore.bootstrap.Main");
    command.addAll(List.of(words));
    command.addAll(List.of("--data", folder.resolve("data").toString()));
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  String post(String path, String body) throws Exception {
    return send(request(url() + path).POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  void put(String path, String body) throws Exception {
    send(request(url() + path).PUT(HttpRequest.BodyPublishers.ofString(body)));
  }

  /** The rows as CSV. */
  List<String> lines(String sql) throws Exception {
    return send(request(url() + "/v1/query")
            .header("Accept", "text/csv")
            .POST(HttpRequest.BodyPublishers.ofString("{\"sql\": \"" + sql + "\"}")))
        .lines()
        .skip(1)
        .toList();
  }

  double metric(String name) throws Exception {
    return send(request(urls().get(1) + "/metrics"))
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length() + 1)))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private List<String> urls() {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .forever()
        .until(
            () -> {
              String log = Files.readString(folder.resolve("log"));
              assertThat(process.isAlive()).as(log).isTrue();
              return URL.matcher(log).results().map(MatchResult::group).distinct().toList();
            },
            found -> found.size() == 2);
  }

  private static HttpRequest.Builder request(String url) {
    return HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + SECRET);
  }

  private String send(HttpRequest.Builder request) throws Exception {
    var response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isBetween(200, 201);
    return response.body();
  }

  private SSLContext certify() throws Exception {
    Path store = folder.resolve("store.p12");
    List<String> command = new ArrayList<>(List.of(jdk + "/bin/keytool", "-genkeypair"));
    command.addAll(List.of("-keystore", store.toString(), "-storepass", SECRET));
    command.addAll(List.of("-alias a -keyalg EC -dname CN=a -ext SAN=ip:127.0.0.1".split(" ")));
    run(command.toArray(String[]::new));
    KeyStore keys = KeyStore.getInstance(store.toFile(), SECRET.toCharArray());
    write("cert.pem", pem("CERTIFICATE", keys.getCertificate("a").getEncoded()));
    write("key.pem", pem("PRIVATE KEY", keys.getKey("a", SECRET.toCharArray()).getEncoded()));
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private static String pem(String kind, byte[] bytes) {
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes));
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static String run(String... command) throws Exception {
    return run(new ProcessBuilder(command).redirectErrorStream(true));
  }

  static String run(ProcessBuilder command) throws Exception {
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
