package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.application.write.WriteRequest;
import java.util.Map;
import javax.net.ssl.SSLSession;

/**
 * A peer's request to begin a write.
 *
 * @param session has the peer's certificate, unless it is a user's program at the proxy
 * @param headers with names in lower case: credentials, a door's user, control headers
 */
public record WriteCall(
    Target target, SSLSession session, Map<String, String> headers, WriteRequest request) {
  /** Leaves the headers out, which may hold a secret. */
  @Override
  public String toString() {
    return "A write to " + request.dataset().id();
  }
}
