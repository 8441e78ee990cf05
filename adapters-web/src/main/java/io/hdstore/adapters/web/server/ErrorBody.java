package io.hdstore.adapters.web.server;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Arrays;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A failure as the API reports it: {@code {"error": {"code", "message"}}}. */
public record ErrorBody(String code, String message) {
  public static ErrorBody of(HdException failure) {
    return new ErrorBody(failure.code().label(), failure.getMessage());
  }

  /** The failure that these bytes report, if they are an error body. */
  public static Optional<ErrorBody> parse(byte[] bytes) {
    JsonNode error;
    try {
      error = Json.parse(bytes).path("error");
    } catch (HdException notJson) {
      return Optional.empty();
    }
    return error.path("message").isString()
        ? Optional.of(
            new ErrorBody(error.path("code").asString(""), error.path("message").asString()))
        : Optional.empty();
  }

  public byte[] toLine() {
    var document = Json.object();
    document.putObject("error").put("code", code).put("message", message);
    return Json.toLine(document);
  }

  public HdException toException() {
    ErrorCode known =
        Arrays.stream(ErrorCode.values())
            .filter(candidate -> candidate.label().equals(code))
            .findFirst()
            .orElse(ErrorCode.UPSTREAM_UNAVAILABLE);
    return new HdException(known, message);
  }
}
