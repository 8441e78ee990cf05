package io.hdstore.interchange.answer;

import io.hdstore.interchange.arrow.ArrowResults;

/** The ways to write an answer. The first is the default of the HTTP API. */
public enum AnswerFormat {
  JSON("application/json"),
  CSV("text/csv;charset=utf-8"),
  ARROW(ArrowResults.MEDIA_TYPE),
  TABLE("text/plain;charset=utf-8");

  private final String contentType;

  AnswerFormat(String contentType) {
    this.contentType = contentType;
  }

  public String contentType() {
    return contentType;
  }
}
