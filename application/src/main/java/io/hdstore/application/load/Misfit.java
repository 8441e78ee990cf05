package io.hdstore.application.load;

import io.hdstore.domain.schema.Field;

/** A value that its field cannot take. The message continues a sentence that the value begins. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String detail;
  private final boolean unsettled;

  private Misfit(String detail, boolean unsettled) {
    super(detail, null, false, false);
    this.detail = detail;
    this.unsettled = unsettled;
  }

  Misfit() {
    this("", false);
  }

  Misfit(String detail) {
    this(detail, false);
  }

  /** A value whose reading the rest of the file may settle. */
  static Misfit unsettled(String detail) {
    return new Misfit(detail, true);
  }

  boolean isUnsettled() {
    return unsettled;
  }

  String describe(String value, Field field) {
    return Refusal.quote(value)
        + (unsettled ? " is ambiguous for " : " does not fit ")
        + field.name()
        + " ("
        + field.typeLabel()
        + ")"
        + (detail.isEmpty() ? "" : ": " + detail);
  }
}
