package example;

import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.query.ArmedQuery;
import io.hdstore.sdk.query.QueryClient;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Iterator;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Dispatches a query with the JDK's HTTP client, and leaves only its records to the SDK. */
public final class OwnRoute {
  void main() throws Exception {
    HdQuery query = HdQuery.of("ipflow").where(Filter.equal("port_dst", 22)).acknowledgeFullScan();
    try (Connection connection = Connect.throughProxy();
        QueryClient client = new QueryClient(connection);
        HttpClient http = HttpClient.newBuilder().sslContext(trustingTheAuthority()).build()) {
      try (ArmedQuery armed = client.arm(query);
          Stream<String> lines = http.send(post("", armed.json()), BodyHandlers.ofLines()).body()) {
        armed.onEnd(ending -> report(http, armed.query().id(), ending));
        Iterator<String> events = lines.iterator();
        while (!armed.hear(events.next())) {}
        TopTalkers.print(armed.over().sql("SELECT count(*) AS ssh_flows FROM ipflow"));
        events.forEachRemaining(IO::println);
      }
    }
  }

  /** It does not wait, and need not succeed: closing the response also stops the query. */
  private static void report(HttpClient http, long id, ArmedQuery.Ending ending) {
    var _ = http.sendAsync(post("/" + id + "/" + ending.label(), ""), BodyHandlers.discarding());
  }

  private static HttpRequest post(String path, String body) {
    return HttpRequest.newBuilder(URI.create(Connect.setting("HD_PROXY_URL") + "/v1/query" + path))
        .header("Authorization", "Bearer " + Connect.token())
        .POST(HttpRequest.BodyPublishers.ofString(body))
        .build();
  }

  private static SSLContext trustingTheAuthority() throws Exception {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream pem = Files.newInputStream(Path.of(Connect.setting("HD_AUTHORITY")))) {
      store.setCertificateEntry(
          "authority", CertificateFactory.getInstance("X.509").generateCertificate(pem));
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLSv1.3");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
