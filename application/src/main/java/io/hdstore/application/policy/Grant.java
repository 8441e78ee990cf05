package io.hdstore.application.policy;

import java.util.Locale;
import java.util.Set;

/**
 * What a user may do with one dataset.
 *
 * @param rowFilter a SQL condition on the rows that exist for the user; empty for all
 * @param maxWindowSeconds the longest window of one scan; 0 for any
 */
public record Grant(Set<Right> rights, String rowFilter, long maxWindowSeconds) {
  public static final Grant EVERYTHING = new Grant(Set.of(Right.values()), "", 0);

  public enum Right {
    READ,
    WRITE,
    /** To extend the dataset, delete from it, set its retention or drop it. */
    CHANGE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Grant {
    rights = Set.copyOf(rights);
    rowFilter = rowFilter.strip();
  }

  public boolean allows(Right right) {
    return rights.contains(right);
  }

  public boolean filtersRows() {
    return !rowFilter.isEmpty();
  }
}
