package io.hdstore.application.access;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Slows the guessing of one name's secret from one place. Other names and places go on, so nobody
 * can lock a user out from elsewhere.
 */
public final class Throttle {
  private static final int FREE_FAILURES = 20;
  private static final long NANOS_PER_FAILURE = Duration.ofSeconds(6).toNanos();
  private static final int MAX_CALLERS = 50_000;
  private static final int MAX_NAME = 64;

  /** An IPv6 host has the rest of its address to itself. */
  private static final int NETWORK_BYTES = 8;

  private final LongSupplier nanos;

  /** When each caller's failures will all be forgotten, with the least recent caller first. */
  private final LinkedHashMap<String, Long> forgotten = new LinkedHashMap<>();

  public Throttle(LongSupplier nanos) {
    this.nanos = nanos;
  }

  /**
   * Runs a check of the name's secret, and counts its refusal.
   *
   * @throws HdException without running it, if the caller has failed too often
   */
  public <T> T attempt(@Nullable InetAddress peer, String name, Supplier<T> check) {
    String caller = caller(peer, name);
    requireTurn(caller);
    try {
      return check.get();
    } catch (HdException refusal) {
      if (refusal.code() == ErrorCode.UNAUTHENTICATED) {
        countFailure(caller);
      }
      throw refusal;
    }
  }

  /** The same for credentials. Those without a secret guess nothing. */
  public <T> T attempt(@Nullable InetAddress peer, Credentials credentials, Supplier<T> check) {
    return credentials.secret().isEmpty() ? check.get() : attempt(peer, credentials.user(), check);
  }

  private synchronized void requireTurn(String caller) {
    long wait = owed(caller) - (FREE_FAILURES - 1) * NANOS_PER_FAILURE;
    if (wait > 0) {
      throw new HdException(
          ErrorCode.UNAUTHENTICATED,
          "Too many logins have failed. Try again in " + Math.ceilDiv(wait, 1_000_000_000) + " s");
    }
  }

  private synchronized void countFailure(String caller) {
    forgotten.putLast(caller, nanos.getAsLong() + owed(caller) + NANOS_PER_FAILURE);
    if (forgotten.size() > MAX_CALLERS) {
      forgotten.pollFirstEntry();
    }
  }

  private long owed(String caller) {
    Long time = forgotten.get(caller);
    return time == null ? 0 : Math.max(0, time - nanos.getAsLong());
  }

  private static String caller(@Nullable InetAddress peer, String name) {
    byte[] address = peer == null ? new byte[0] : peer.getAddress();
    return Arrays.toString(Arrays.copyOf(address, Math.min(address.length, NETWORK_BYTES)))
        + name.substring(0, Math.min(name.length(), MAX_NAME));
  }
}
