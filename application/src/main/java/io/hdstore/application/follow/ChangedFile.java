package io.hdstore.application.follow;

/** A file cannot be loaded without doubling records. */
public final class ChangedFile extends RuntimeException {
  private static final long serialVersionUID = 1;

  ChangedFile(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
