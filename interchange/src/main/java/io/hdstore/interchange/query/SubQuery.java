package io.hdstore.interchange.query;

import java.util.List;

/** Filters that a record must all pass. */
public record SubQuery(List<Filter> filters) {
  public SubQuery {
    filters = List.copyOf(filters);
    if (filters.isEmpty()) {
      throw HdQuery.invalid("a sub-query needs at least one filter");
    }
  }
}
