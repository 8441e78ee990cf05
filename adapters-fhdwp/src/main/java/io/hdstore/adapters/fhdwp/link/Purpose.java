package io.hdstore.adapters.fhdwp.link;

/** What a connection carries. Its position is its code in the greeting. */
public enum Purpose {
  WRITES,
  RESULTS
}
