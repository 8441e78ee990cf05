package io.hdstore.application.follow;

/** How a file that has been read turned out to end. */
public enum Finish {
  /** After a whole record. */
  CLEAN,
  /** With a line that has no line end, and was taken as a record. */
  UNENDED,
  /** In a record that was left out. */
  CUT,
  /** Its format is not read from start to end, so the file must not change while it is read. */
  SEALED
}
