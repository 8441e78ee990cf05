package io.hdstore.application.access;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A token is a random secret that names its user, so that it needs no user name beside it. */
final class Tokens {
  private static final Pattern TOKEN = Pattern.compile("hd\\.(.+)\\.[0-9a-f]{48}");

  private Tokens() {}

  static String create(String user) {
    return "hd." + user + "." + HexFormat.of().formatHex(randomBytes(24));
  }

  /** The user that the secret names, if it has the form of a token. */
  static Optional<String> userOf(String secret) {
    Matcher token = TOKEN.matcher(secret);
    return token.matches() ? Optional.of(token.group(1)) : Optional.empty();
  }

  static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }
}
