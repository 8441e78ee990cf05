package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import org.jspecify.annotations.Nullable;

/** Functions from an address to text, which a statement calls by a number. */
public final class AddressLabels {
  /** It takes the number and the address. */
  public static final String FUNCTION = "hd_label";

  /**
   * Marks the cast of a label back to the type that it was made from. DuckDB ignores the member.
   */
  public static final String OWN_TYPE = "own_type";

  /** It may be called from several threads. */
  public interface Labeller {
    @Nullable Value labelOf(Value.Address address);
  }

  private AddressLabels() {}

  /** The number by which the labeller can be called until the lifecycle ends. */
  public static long lend(Labeller labeller, QueryLifecycle lifecycle) {
    return Loans.lend(Kind.ADDRESS, it -> labeller.labelOf((Value.Address) it), lifecycle);
  }
}
