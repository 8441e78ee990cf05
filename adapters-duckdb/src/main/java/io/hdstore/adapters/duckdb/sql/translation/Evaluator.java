package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.NetworkMap;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Works out what a translation needs to know before any row is read. */
public interface Evaluator {

  ZoneId zone();

  /** DuckDB's value for an expression that reads no column, or null if it fails or may vary. */
  @Nullable Term fold(ObjectNode expression);

  /** The value of a scalar subquery, or null if it cannot be known now. */
  @Nullable Term scalar(ObjectNode query);

  /** The distinct values of a query of one column, or null if they are many or cannot be known. */
  @Nullable List<Term> values(ObjectNode query);

  /** The networks that a query gives as text, or null likewise. */
  @Nullable List<Network> networks(ObjectNode query);

  /** The networks behind the number of a labeller, or null if they are too many or not at hand. */
  @Nullable NetworkMap labels(long number);
}
