package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.ServerFinalMessage;
import com.ongres.scram.common.ServerFirstMessage;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.User;
import io.hdstore.application.access.Verifier;
import io.hdstore.interchange.access.ScramHasher;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks a secret with SCRAM-SHA-256 (RFC 5802 and 7677), so that it never crosses the wire. */
final class Scram {
  private static final ScramMechanism MECHANISM = ScramHasher.MECHANISM;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int OFFER = 10;
  private static final int CHALLENGE = 11;
  private static final int OUTCOME = 12;

  // The library's own parser wants a user name here, which libpq leaves empty.
  private static final Pattern FIRST =
      Pattern.compile("(?<header>[ny],,)(?<bare>n=[^,]*,r=(?<nonce>[!-+\\--~]+)(?:,.*)?)");
  private static final Pattern FINAL =
      Pattern.compile(
          "(?<signed>c=(?<header>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");

  private Scram() {}

  /**
   * Returns the verifier of the user's secret that the client holds.
   *
   * @param attempt runs the check of the client's proof
   */
  static Verifier authenticate(
      User user,
      Function<Supplier<Verifier>, Verifier> attempt,
      MessageReader messages,
      Replies replies)
      throws IOException {
    replies.authentication(OFFER, MECHANISM.getName() + "\0\0");
    replies.send();
    Message choice = messages.nextPassword();
    if (!choice.string().equals(MECHANISM.getName())) {
      throw WireError.protocol("The only authentication method is " + MECHANISM.getName());
    }
    Matcher first = parse(FIRST, Message.decode(choice.bytes(choice.int32())));

    ServerFirstMessage challenge =
        new ServerFirstMessage(
            first.group("nonce"),
            ScramFunctions.nonce(24, RANDOM),
            user.salt().bytes(),
            user.salt().iterations());
    replies.authentication(CHALLENGE, challenge.toString());
    replies.send();
    Matcher last = parse(FINAL, messages.nextPassword().rest());

    String exchange = first.group("bare") + "," + challenge + "," + last.group("signed");
    String header = Base64.getEncoder().encodeToString(first.group("header").getBytes(UTF_8));
    if (!last.group("nonce").equals(challenge.getNonce()) || !last.group("header").equals(header)) {
      throw Gate.refusal();
    }
    byte[] proof = bytes(last.group("proof"));
    Verifier proven =
        attempt.apply(
            () ->
                user.verifiers().stream()
                    .filter(
                        each ->
                            ScramFunctions.verifyClientProof(
                                MECHANISM, proof, bytes(each.storedKey()), exchange))
                    .findFirst()
                    .orElseThrow(Gate::refusal));
    byte[] signature =
        ScramFunctions.serverSignature(MECHANISM, bytes(proven.serverKey()), exchange);
    replies.authentication(OUTCOME, new ServerFinalMessage(signature).toString());
    return proven;
  }

  private static Matcher parse(Pattern form, String message) {
    Matcher matcher = form.matcher(message);
    if (!matcher.matches()) {
      throw WireError.protocol("The SCRAM message is malformed, or asks for channel binding");
    }
    return matcher;
  }

  private static byte[] bytes(String base64) {
    return Base64.getDecoder().decode(base64);
  }
}
