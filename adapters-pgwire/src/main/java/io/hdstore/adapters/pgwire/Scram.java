package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.ServerFinalMessage;
import com.ongres.scram.common.ServerFirstMessage;
import com.ongres.scram.common.StringPreparation;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks a password with SCRAM-SHA-256 (RFC 5802 and 7677), so that it never crosses the wire. */
final class Scram {
  private static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;
  private static final int ITERATIONS = 4096;
  private static final int OFFER = 10;
  private static final int CHALLENGE = 11;
  private static final int OUTCOME = 12;

  // The library's own parser wants a user name here, which libpq leaves empty.
  private static final Pattern FIRST =
      Pattern.compile("(?<header>[ny],,)(?<bare>n=[^,]*,r=(?<nonce>[!-+\\--~]+)(?:,.*)?)");
  private static final Pattern FINAL =
      Pattern.compile(
          "(?<signed>c=(?<header>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");

  private final SecureRandom random;
  private final byte[] salt;
  private final byte[] storedKey;
  private final byte[] serverKey;

  Scram(String password, SecureRandom random) {
    this.random = random;
    this.salt = ScramFunctions.salt(16, random);
    byte[] salted =
        ScramFunctions.saltedPassword(
            MECHANISM,
            StringPreparation.POSTGRESQL_PREPARATION,
            password.toCharArray(),
            salt,
            ITERATIONS);
    this.storedKey =
        ScramFunctions.storedKey(MECHANISM, ScramFunctions.clientKey(MECHANISM, salted));
    this.serverKey = ScramFunctions.serverKey(MECHANISM, salted);
  }

  void authenticate(String user, MessageReader messages, Replies replies) throws IOException {
    replies.authentication(OFFER, MECHANISM.getName() + "\0\0");
    replies.send();
    Message choice = messages.nextPassword();
    if (!choice.string().equals(MECHANISM.getName())) {
      throw WireError.protocol("The only authentication method is " + MECHANISM.getName());
    }
    Matcher first = parse(FIRST, Message.decode(choice.bytes(choice.int32())));

    ServerFirstMessage challenge =
        new ServerFirstMessage(
            first.group("nonce"), ScramFunctions.nonce(24, random), base64(salt), ITERATIONS);
    replies.authentication(CHALLENGE, challenge.toString());
    replies.send();
    Matcher last = parse(FINAL, messages.nextPassword().rest());

    String exchange = first.group("bare") + "," + challenge + "," + last.group("signed");
    byte[] proof = Base64.getDecoder().decode(last.group("proof"));
    if (!last.group("nonce").equals(challenge.getNonce())
        || !last.group("header").equals(base64(first.group("header").getBytes(UTF_8)))
        || !ScramFunctions.verifyClientProof(MECHANISM, proof, storedKey, exchange)) {
      throw new HdException(ErrorCode.UNAUTHENTICATED, "Wrong password for user \"" + user + "\"");
    }
    byte[] signature = ScramFunctions.serverSignature(MECHANISM, serverKey, exchange);
    replies.authentication(OUTCOME, new ServerFinalMessage(signature).toString());
  }

  private static Matcher parse(Pattern form, String message) {
    Matcher matcher = form.matcher(message);
    if (!matcher.matches()) {
      throw WireError.protocol("The SCRAM message is malformed, or asks for channel binding");
    }
    return matcher;
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
