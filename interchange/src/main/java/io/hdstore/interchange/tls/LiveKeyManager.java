package io.hdstore.interchange.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** Presents whichever credential is current at each handshake, or none. */
final class LiveKeyManager extends X509ExtendedKeyManager {
  private static final String ALIAS = "own";

  private final Supplier<@Nullable Credential> current;

  /**
   * @param current must keep its key, since a handshake asks for key and chain separately
   */
  LiveKeyManager(Supplier<@Nullable Credential> current) {
    this.current = current;
  }

  @Override
  public @Nullable PrivateKey getPrivateKey(String alias) {
    Credential own = current.get();
    return own == null ? null : own.key();
  }

  @Override
  public X509Certificate @Nullable [] getCertificateChain(String alias) {
    Credential own = current.get();
    return own == null ? null : own.chain().toArray(X509Certificate[]::new);
  }

  @Override
  public String[] getClientAliases(String keyType, Principal[] issuers) {
    return aliasFor(keyType) == null ? new String[0] : new String[] {ALIAS};
  }

  @Override
  public String[] getServerAliases(String keyType, Principal[] issuers) {
    return getClientAliases(keyType, issuers);
  }

  @Override
  public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
    return aliasFor(keyTypes);
  }

  @Override
  public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
    return aliasFor(keyType);
  }

  @Override
  public @Nullable String chooseEngineClientAlias(
      String[] keyTypes, Principal[] issuers, SSLEngine engine) {
    return aliasFor(keyTypes);
  }

  @Override
  public @Nullable String chooseEngineServerAlias(
      String keyType, Principal[] issuers, SSLEngine engine) {
    return aliasFor(keyType);
  }

  private @Nullable String aliasFor(String... keyTypes) {
    Credential own = current.get();
    return own != null && List.of(keyTypes).contains(own.key().getAlgorithm()) ? ALIAS : null;
  }
}
