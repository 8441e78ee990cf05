package io.hdstore.application.follow;

/** How far a file's end can be trusted, which decides what becomes of a record that it cuts. */
public enum Ending {
  /** More is on its way, so a table's last line counts only once it has its line end. */
  OPEN,
  /** The file was loaded before. What is plainly cut off is left for later, packed data too. */
  KNOWN,
  /** The file has just been written. A record of text that is plainly cut off is left for later. */
  RECENT,
  /** Nothing suggests that it goes on, so being cut off is an error. */
  OLD,
  /** The user says that it does not go on. */
  FINISHED;

  public boolean mayCutText() {
    return mayCutPackedData() || this == RECENT;
  }

  public boolean mayCutPackedData() {
    return this == OPEN || this == KNOWN;
  }
}
