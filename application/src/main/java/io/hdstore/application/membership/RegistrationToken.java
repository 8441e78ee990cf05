package io.hdstore.application.membership;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an administrator hands to a new member.
 *
 * @param fingerprint that of the authority's certificate, by which the member knows the true DMS
 */
public record RegistrationToken(String fingerprint, String secret) {
  private static final Pattern FORM = Pattern.compile("hdr\\.([0-9a-f]{64})\\.([0-9a-f]{48})");

  public static RegistrationToken parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "That is not a registration token. \"hdstore dms token\" issues one");
    }
    return new RegistrationToken(parts.group(1), parts.group(2));
  }

  static RegistrationToken draw(String fingerprint) {
    byte[] secret = new byte[24];
    new SecureRandom().nextBytes(secret);
    return new RegistrationToken(fingerprint, HexFormat.of().formatHex(secret));
  }

  public String text() {
    return "hdr." + fingerprint + "." + secret;
  }

  /** The secret is random, so a quick hash protects it. */
  String hash() {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(secret.getBytes(StandardCharsets.UTF_8)));
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Leaves the secret out. */
  @Override
  public String toString() {
    return "RegistrationToken";
  }
}
