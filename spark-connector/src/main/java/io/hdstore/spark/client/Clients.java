package io.hdstore.spark.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** This JVM's HTTP clients, so that tasks reuse connections. */
final class Clients {
  private static final Map<Key, HttpClient> CLIENTS = new ConcurrentHashMap<>();

  /** A client receives and decrypts on one thread, so an executor with many cores needs several. */
  private static final int LANES =
      Math.max(1, Math.min(8, Runtime.getRuntime().availableProcessors() / 2));

  private record Key(String authorities, int lane) {}

  private Clients() {}

  static HttpClient trusting(String authorities) {
    return CLIENTS.computeIfAbsent(
        new Key(authorities, ThreadLocalRandom.current().nextInt(LANES)),
        key -> create(authorities));
  }

  private static HttpClient create(String authorities) {
    // A body's buffers are only queued, which costs less than a switch of threads.
    HttpClient.Builder client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(20))
            .executor(Runnable::run);
    return (authorities.isEmpty() ? client : client.sslContext(tls(authorities))).build();
  }

  private static SSLContext tls(String authorities) {
    try {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(authorities.getBytes(UTF_8)))) {
        trusted.setCertificateEntry("authority-" + trusted.size(), certificate);
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new HdstoreException(
          "invalid_request", "Cannot read the caFile as PEM: " + e.getMessage(), e);
    }
  }
}
