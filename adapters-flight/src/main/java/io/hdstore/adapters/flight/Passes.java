package io.hdstore.adapters.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.access.Gate;
import io.hdstore.application.access.User;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The bearer tokens that a handshake gives in exchange for a password. Each is a signature of the
 * user's name and verifiers, so none is stored, and all lapse when the user's secrets change or the
 * server stops.
 */
final class Passes {
  private static final String ALGORITHM = "HmacSHA256";
  private static final Pattern PASS = Pattern.compile("pass\\.((?:[0-9a-f]{2})++)\\.[0-9a-f]{64}");

  private final Gate gate;
  private final SecretKeySpec key;

  Passes(Gate gate) {
    byte[] secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    this.gate = gate;
    this.key = new SecretKeySpec(secret, ALGORITHM);
  }

  /**
   * @param user as the gate expected it before the caller was checked, so that a password which
   *     changes meanwhile does not vouch for the old one
   */
  String issue(User user) {
    String name = HexFormat.of().formatHex(user.name().getBytes(UTF_8));
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      user.verifiers().forEach(verifier -> mac.update(verifier.storedKey().getBytes(UTF_8)));
      return "pass." + name + "." + HexFormat.of().formatHex(mac.doFinal(name.getBytes(UTF_8)));
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Who holds the secret, if it has the form of a pass. One that has lapsed is refused. */
  Optional<Identity> holder(String secret) {
    Matcher pass = PASS.matcher(secret);
    if (!pass.matches()) {
      return Optional.empty();
    }
    User user = gate.expected(new String(HexFormat.of().parseHex(pass.group(1)), UTF_8));
    if (gate.asks()
        && (user.verifiers().isEmpty()
            || !MessageDigest.isEqual(issue(user).getBytes(UTF_8), secret.getBytes(UTF_8)))) {
      throw new HdException(ErrorCode.UNAUTHENTICATED, "The login has lapsed. Connect again");
    }
    return Optional.of(new Identity(user.name()));
  }
}
