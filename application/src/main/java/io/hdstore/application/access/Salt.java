package io.hdstore.application.access;

import java.util.Arrays;
import java.util.Base64;

/**
 * What a secret is hashed with.
 *
 * @param bytes in Base64
 */
public record Salt(String bytes, int iterations) {
  static final int LENGTH = 16;

  /** As in PostgreSQL, whose clients repeat this work for each connection. */
  private static final int ITERATIONS = 4096;

  static Salt of(byte[] randomBytes) {
    return new Salt(
        Base64.getEncoder().encodeToString(Arrays.copyOf(randomBytes, LENGTH)), ITERATIONS);
  }
}
