package io.hdstore.application.access;

/** The port to the function that turns a secret into its verifier. It is slow on purpose. */
public interface Hasher {
  Verifier hash(String secret, Salt salt);
}
