package io.hdstore.application.access;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A name, and the secrets that prove it. They share a salt, because SCRAM names the salt before the
 * client has shown which secret it holds.
 */
public record User(String name, Salt salt, @Nullable Verifier password, @Nullable Verifier token) {
  public List<Verifier> verifiers() {
    return Stream.of(password, token).filter(Objects::nonNull).toList();
  }
}
