package io.hdstore.application.follow;

/** What becomes of a file whose loaded records are no longer its first ones. */
public enum OnChange {
  /** Its load fails. */
  REPORT,
  /** As many records as were loaded count as loaded, and the rest are added. */
  REST,
  /** All its records are added. */
  ALL
}
