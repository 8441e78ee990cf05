package io.hdstore.application.access;

/**
 * What SCRAM-SHA-256 (RFC 5802) keeps of a password or token: enough to check it, and not enough to
 * log in. Both keys are in Base64.
 */
public record Verifier(String storedKey, String serverKey) {
  /** Leaves the keys out. */
  @Override
  public String toString() {
    return "Verifier";
  }
}
