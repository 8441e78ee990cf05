package io.hdstore.application.dispatch;

/**
 * Where storage nodes send a query's results.
 *
 * @param fingerprint the SHA-256 of the listener's certificate in hexadecimal, so that whoever else
 *     answers at that address gets nothing
 */
public record ReturnAddress(String host, int port, String fingerprint) {
  public static final ReturnAddress THIS_PROCESS = new ReturnAddress("", 0, "");

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
