package io.hdstore.application.follow;

/** The first rows of a file: how many, and a digest of their values in their order. */
record Prefix(long rows, long digest) {
  static final Prefix EMPTY = new Prefix(0, 0);
}
