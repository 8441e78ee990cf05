package io.hdstore.application.follow;

/** A load has written nothing, and has learnt enough to succeed if it reads its file once more. */
public final class StartAgain extends RuntimeException {
  private static final long serialVersionUID = 1;

  StartAgain() {
    super(null, null, false, false);
  }
}
