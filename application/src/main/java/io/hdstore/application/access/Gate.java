package io.hdstore.application.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.policy.Policies;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides who may come in by one door, by the same rules for every door. */
public final class Gate {
  /** The name of a caller who gives none. */
  static final String ANONYMOUS = "anonymous";

  private final UserStore store;
  private final Policies policies;
  private final Hasher hasher;
  private final Stakes stakes;
  private final Gateways gateways;
  private final byte[] pepper = Tokens.randomBytes(32);
  private final @Nullable String doorPassword;

  /** A quick digest of the secret that each verifier was last seen to accept. */
  private final Map<Verifier, byte[]> accepted = new ConcurrentHashMap<>();

  private final Salt doorSalt = Salt.of(Tokens.randomBytes(Salt.LENGTH));
  private final @Nullable Verifier doorVerifier;

  /** What a caller who could pick a name would gain. */
  public enum Stakes {
    /** Only what this machine's programs may do here anyway. */
    LOCAL,
    /** That user's rights at a proxy, which takes the door's word for names. */
    VOUCHING,
    /** Entry from another machine. */
    EXPOSED
  }

  /**
   * @param doorPassword lets in any name that is not a user's; null for none
   * @param stakes unless they are local, the door always asks
   */
  public Gate(
      UserStore store,
      Policies policies,
      Hasher hasher,
      @Nullable String doorPassword,
      Stakes stakes,
      Gateways gateways) {
    this.store = store;
    this.policies = policies;
    this.hasher = hasher;
    this.stakes = stakes;
    this.gateways = gateways;
    this.doorPassword = doorPassword;
    this.doorVerifier = doorPassword == null ? null : hasher.hash(doorPassword, doorSalt);
  }

  /** Whether a caller must prove who it is. A policy would bind nobody who could pick a name. */
  public boolean asks() {
    return stakes != Stakes.LOCAL
        || doorPassword != null
        || !store.users().isEmpty()
        || !policies.all().isEmpty();
  }

  public boolean isExposed() {
    return stakes == Stakes.EXPOSED;
  }

  public Gateways gateways() {
    return gateways;
  }

  /**
   * What a caller of this name is checked against. A name that cannot log in gets a steady salt and
   * no verifier, so a challenge does not tell which names exist.
   */
  public User expected(String name) {
    User user = store.users().get(name);
    if (user != null) {
      return user;
    }
    return doorVerifier == null || name.equals(Identity.LOCAL.user())
        ? new User(name, Salt.of(digest("salt " + name)), null, null)
        : new User(name, doorSalt, doorVerifier, null);
  }

  /** The caller's identity, if that can be had without slow hashing. */
  public Optional<Identity> recognize(Credentials credentials) {
    return !asks() || isRemembered(credentials)
        ? Optional.of(new Identity(credentials.user()))
        : Optional.empty();
  }

  /**
   * The caller's identity.
   *
   * @throws HdException if the door asks, and the credentials are missing or wrong
   */
  public Identity admit(Credentials credentials) {
    return recognize(credentials).orElseGet(() -> verify(credentials));
  }

  /** The same words for every cause, and without the name, which may be a mistyped password. */
  public static HdException refusal() {
    return new HdException(
        ErrorCode.UNAUTHENTICATED, "The user name, password or token is missing or wrong");
  }

  private boolean isRemembered(Credentials credentials) {
    byte[] offered = digest("secret " + credentials.secret());
    return expected(credentials.user()).verifiers().stream()
        .anyMatch(verifier -> MessageDigest.isEqual(accepted.get(verifier), offered));
  }

  private Identity verify(Credentials credentials) {
    if (credentials.secret().isEmpty()) {
      throw refusal();
    }
    User user = expected(credentials.user());
    Verifier offered = hasher.hash(credentials.secret(), user.salt());
    byte[] key = offered.storedKey().getBytes(UTF_8);
    if (user.verifiers().stream()
        .noneMatch(verifier -> MessageDigest.isEqual(verifier.storedKey().getBytes(UTF_8), key))) {
      throw refusal();
    }
    accepted.put(offered, digest("secret " + credentials.secret()));
    return new Identity(user.name());
  }

  private byte[] digest(String text) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(pepper);
      return digest.digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
