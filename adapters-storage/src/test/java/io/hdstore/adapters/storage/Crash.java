package io.hdstore.adapters.storage;

/** What becomes of the contents and the names that were not synced. */
enum Crash {
  /** Only the process dies. All of it stays, and is still not synced. */
  KILLED,
  DROPPED,
  /** The names stay, and the contents go. */
  NAMES_KEPT,
  /** Each name stays or goes, and each piece of a write stays, goes or turns to noise. */
  TORN
}
