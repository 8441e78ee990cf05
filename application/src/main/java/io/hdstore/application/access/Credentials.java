package io.hdstore.application.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a caller says about itself.
 *
 * @param secret a password or a token; empty if it gave none
 */
public record Credentials(String user, String secret) {
  private static final Credentials NONE = new Credentials(Gate.ANONYMOUS, "");

  /** Reads an {@code Authorization} header, with one character for each of its bytes. */
  public static Credentials fromHeader(@Nullable String authorization) {
    String[] parts = Objects.requireNonNullElse(authorization, "").split(" +", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      return of("", new String(parts[1].getBytes(StandardCharsets.ISO_8859_1), UTF_8));
    }
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic")) {
      try {
        String[] pair = new String(Base64.getDecoder().decode(parts[1]), UTF_8).split(":", 2);
        return pair.length == 2 ? of(pair[0], pair[1]) : NONE;
      } catch (IllegalArgumentException notBase64) {
        return NONE;
      }
    }
    return NONE;
  }

  private static Credentials of(String user, String secret) {
    return new Credentials(
        Tokens.userOf(secret).orElse(user.isEmpty() ? Gate.ANONYMOUS : user), secret);
  }

  /** Leaves the secret out. */
  @Override
  public String toString() {
    return "Credentials of " + user;
  }
}
