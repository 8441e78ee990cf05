package io.hdstore.domain.query;

/**
 * A node cannot promise the exact answer to a scan, so the planner must ask for less. It is thrown
 * before the scan's first row, and never reaches a user.
 *
 * <p>A projection is never declined if its filter only tests fields themselves ({@code Within},
 * {@code Like}, {@code Satisfies} and {@code IsNull}, under any {@code And}, {@code Or} and {@code
 * Not}) and it has no order. An ordered one may be declined for want of memory.
 */
public final class ScanDeclined extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ScanDeclined(String reason) {
    super(reason, null, false, false);
  }
}
