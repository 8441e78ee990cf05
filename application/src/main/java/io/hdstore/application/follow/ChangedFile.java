package io.hdstore.application.follow;

/** A file cannot be loaded without doubling records. Its message is the reason. */
public final class ChangedFile extends RuntimeException {
  private static final long serialVersionUID = 1;

  ChangedFile(String reason) {
    super(reason, null, false, false);
  }
}
