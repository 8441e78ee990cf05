package io.hdstore.adapters.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import org.apache.arrow.memory.OutOfMemoryException;

/** Turns failures into gRPC statuses, with the error's code and SQLSTATE as trailers. */
final class Failures {
  private static final Metadata.Key<String> CODE = Admission.header("hd-error-code");
  private static final Metadata.Key<String> SQL_STATE = Admission.header("hd-sqlstate");

  /** The message travels percent-encoded in a trailer, and clients take 8 KiB of those. */
  private static final int MAX_MESSAGE_BYTES = 2000;

  private Failures() {}

  static StatusRuntimeException status(Throwable failure) {
    HdException known = explain(failure);
    Metadata trailers = new Metadata();
    trailers.put(CODE, known.code().label());
    trailers.put(SQL_STATE, known.code().sqlState());
    byte[] text = known.getMessage().getBytes(UTF_8);
    return statusOf(known.code())
        .withDescription(
            text.length > MAX_MESSAGE_BYTES
                ? new String(text, 0, MAX_MESSAGE_BYTES, UTF_8) + "…"
                : known.getMessage())
        .asRuntimeException(trailers);
  }

  static HdException unsupported(String message) {
    return new HdException(ErrorCode.UNSUPPORTED_STATEMENT, message);
  }

  /** A failure that nobody foresaw is logged and not shown. */
  private static HdException explain(Throwable failure) {
    return switch (failure) {
      case HdException known -> known;
      case InvalidProtocolBufferException _ ->
          HdException.invalid("The request is not a well-formed Flight SQL message");
      case OutOfMemoryError _, OutOfMemoryException _ ->
          new HdException(ErrorCode.OUT_OF_MEMORY, "The server ran out of memory");
      default ->
          Context.current().isCancelled()
              ? new HdException(ErrorCode.QUERY_CANCELLED, "The call was cancelled")
              : Faults.explain(failure);
    };
  }

  private static Status statusOf(ErrorCode code) {
    return switch (code) {
      case UNSUPPORTED_STATEMENT -> Status.UNIMPLEMENTED;
      case UNKNOWN_DATASET, SNAPSHOT_LOST -> Status.NOT_FOUND;
      case INVALID_STATEMENT, EVALUATION_FAILED, INVALID_SCHEMA, INVALID_RECORD, INVALID_REQUEST ->
          Status.INVALID_ARGUMENT;
      case DATASET_EXISTS -> Status.ALREADY_EXISTS;
      case UNAUTHENTICATED -> Status.UNAUTHENTICATED;
      case FORBIDDEN -> Status.PERMISSION_DENIED;
      case LIMIT_EXCEEDED, OUT_OF_MEMORY, DISK_FULL -> Status.RESOURCE_EXHAUSTED;
      case QUERY_TIMEOUT -> Status.DEADLINE_EXCEEDED;
      case QUERY_CANCELLED -> Status.CANCELLED;
      case POSITION_CONFLICT, FILE_CHANGED -> Status.ABORTED;
      case UPSTREAM_UNAVAILABLE, FOLDER_IN_USE -> Status.UNAVAILABLE;
      case STORAGE_FAILED, DAMAGED_FILE, INTERNAL_ERROR -> Status.INTERNAL;
    };
  }
}
