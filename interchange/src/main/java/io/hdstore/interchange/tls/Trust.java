package io.hdstore.interchange.tls;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Judges a peer by its certificates alone. Host names play no part, because members are known by
 * name and may move.
 */
public final class Trust extends X509ExtendedTrustManager {
  private final Consumer<List<X509Certificate>> check;

  /**
   * @param check throws an {@link HdException} to refuse a chain
   */
  public Trust(Consumer<List<X509Certificate>> check) {
    this.check = check;
  }

  /** Accepts only the certificate with this SHA-256, in hexadecimal. */
  public static Trust pinning(String fingerprint) {
    return new Trust(
        chain -> {
          if (!Certificates.fingerprint(chain.getFirst()).equalsIgnoreCase(fingerprint)) {
            throw new HdException(
                ErrorCode.UNAUTHENTICATED, "Another program than the expected one listens there");
          }
        });
  }

  /** A context for the JDK's own clients and servers. */
  public SSLContext context(KeyManager... own) {
    try {
      SSLContext context = SSLContext.getInstance(ClusterTls.PROTOCOL);
      context.init(own, new TrustManager[] {this}, null);
      return context;
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    try {
      check.accept(List.of(chain));
    } catch (HdException refusal) {
      throw new CertificateException(refusal.getMessage(), refusal);
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
