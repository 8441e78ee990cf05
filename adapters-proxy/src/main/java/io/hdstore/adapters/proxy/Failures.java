package io.hdstore.adapters.proxy;

import io.hdstore.adapters.proxy.v1.Failure;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanDeclined;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** Failures as they cross the network. */
public final class Failures {
  private static final String DECLINED = "scan_declined";

  private Failures() {}

  public static Failure toMessage(Throwable thrown) {
    if (Replies.cause(thrown) instanceof ScanDeclined declined) {
      return message(DECLINED, String.valueOf(declined.getMessage()));
    }
    HdException failure = explained(thrown);
    return message(failure.code().label(), failure.getMessage());
  }

  public static RuntimeException toException(Failure failure) {
    return failure.getCode().equals(DECLINED)
        ? new ScanDeclined(failure.getMessage())
        : of(failure.getCode(), failure.getMessage());
  }

  public static HdException of(String label, String message) {
    return new HdException(
        Arrays.stream(ErrorCode.values())
            .filter(code -> code.label().equals(label))
            .findFirst()
            .orElse(ErrorCode.UPSTREAM_UNAVAILABLE),
        message);
  }

  /** The failure as a caller may see it. One that nobody foresaw goes to the log. */
  public static HdException explained(Throwable thrown) {
    return Faults.explain(Replies.cause(thrown));
  }

  /** Names the peer, with the innermost cause, which is the one that says what happened. */
  public static HdException unreachable(String peer, Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return unreachable(
        peer,
        cause instanceof java.nio.channels.ClosedChannelException
            ? "the connection was closed"
            : Faults.reason(cause, "the connection failed"));
  }

  public static HdException unreachable(String peer, String reason) {
    return new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "Cannot reach " + peer + ": " + reason);
  }

  public static HdException lost(String caller) {
    return new HdException(
        ErrorCode.UPSTREAM_UNAVAILABLE,
        "The query was cancelled, because the connection from " + caller + " was lost");
  }

  public static HdException cannotListen(InetSocketAddress address, Throwable cause) {
    return new HdException(
        ErrorCode.INVALID_REQUEST,
        "Cannot listen on %s:%d: the port is in use, or the address is not this machine's"
            .formatted(address.getHostString(), address.getPort()),
        cause);
  }

  /** Waits, on a thread that may, and throws the reason as it was given. */
  public static <T> T await(CompletableFuture<T> reply) {
    return Replies.await(reply, new QueryLifecycle());
  }

  private static Failure message(String code, String text) {
    return Failure.newBuilder().setCode(code).setMessage(text).build();
  }
}
