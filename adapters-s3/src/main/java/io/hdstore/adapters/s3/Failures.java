package io.hdstore.adapters.s3;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;

/** Sorts the SDK's failures by whether another attempt may succeed. */
final class Failures {
  /** A time-out, a race between conditional writes, and throttling. */
  private static final Set<Integer> PASSING_STATUSES = Set.of(408, 409, 429);

  /** The answers to a body that was damaged or held up on its way. Without TLS it is signed. */
  private static final Set<String> PASSING_CODES =
      Set.of(
          "BadDigest",
          "IncompleteBody",
          "RequestTimeout",
          "SignatureDoesNotMatch",
          "XAmzContentSHA256Mismatch");

  private static final int NOT_IMPLEMENTED = 501;
  private static final int RANGE_NOT_SATISFIABLE = 416;

  private Failures() {}

  static HdException explain(String attempt, RuntimeException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      switch (cause) {
        case HdException known -> {
          return known;
        }
        case AwsServiceException answer -> {
          return refused(attempt, answer, /* hadBody= */ false);
        }
        case IOException _, XMLStreamException _, ApiCallAttemptTimeoutException _ -> {
          return new HdException(
              ErrorCode.UPSTREAM_UNAVAILABLE, attempt + ": " + inWords(cause), failure);
        }
        default -> {}
      }
    }
    return new HdException(
        ErrorCode.STORAGE_FAILED, attempt + ": " + failure.getMessage(), failure);
  }

  private static String inWords(Throwable cause) {
    return switch (cause) {
      case InterruptedIOException _, ApiCallAttemptTimeoutException _ ->
          "the server did not answer in time (HD_S3_TIMEOUT_MS)";
      case UnknownHostException _ -> "the host is unknown: " + cause.getMessage();
      case XMLStreamException _ -> "the server's answer is not valid XML";
      default ->
          "the connection failed: "
              + Objects.requireNonNullElse(cause.getMessage(), "the answer was cut short");
    };
  }

  static HdException refused(String attempt, AwsServiceException answer, boolean hadBody) {
    int status = answer.statusCode();
    Optional<AwsErrorDetails> details = Optional.ofNullable(answer.awsErrorDetails());
    String code = details.map(AwsErrorDetails::errorCode).orElse("");
    if (code.equals("NoSuchKey") || status == RANGE_NOT_SATISFIABLE) {
      return new HdException(ErrorCode.DAMAGED_FILE, attempt + ": it is missing or cut short");
    }
    boolean passing =
        (status >= 500 && status != NOT_IMPLEMENTED)
            || PASSING_STATUSES.contains(status)
            || (hadBody && PASSING_CODES.contains(code));
    return new HdException(
        passing ? ErrorCode.UPSTREAM_UNAVAILABLE : ErrorCode.STORAGE_FAILED,
        "%s: the server answered %d %s %s"
            .formatted(attempt, status, code, details.map(AwsErrorDetails::errorMessage).orElse(""))
            .strip(),
        answer);
  }
}
