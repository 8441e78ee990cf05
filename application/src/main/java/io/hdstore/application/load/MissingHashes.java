package io.hdstore.application.load;

import java.util.Set;

/** A trace uses hashes that it does not define. Its load has written nothing. */
public final class MissingHashes extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Set<String> hashes;

  public MissingHashes(Set<String> hashes) {
    super(null, null, false, false);
    this.hashes = Set.copyOf(hashes);
  }

  public Set<String> hashes() {
    return hashes;
  }
}
