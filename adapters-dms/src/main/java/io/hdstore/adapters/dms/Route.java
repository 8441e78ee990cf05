package io.hdstore.adapters.dms;

import io.hdstore.interchange.tls.ClusterTls;
import java.security.cert.X509Certificate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A member's way to its DMS. */
interface Route extends AutoCloseable {
  /**
   * Asks for a certificate, and shows none, since the member's may have expired.
   *
   * @param request made from the registration token, if there is one to send
   * @param known the authority, if the member has joined before
   */
  Call.Issued register(
      Function<@Nullable String, Call.Registration> request, @Nullable X509Certificate known);

  Call.Line open(ClusterTls member);

  @Override
  void close();
}
