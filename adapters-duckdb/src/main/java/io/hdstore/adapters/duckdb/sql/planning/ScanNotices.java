package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Syntax;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.value.ValueSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a user should know of how a statement reads its datasets. */
final class ScanNotices {
  private static final int MAX_CONDITIONS = 3;
  private static final int MAX_CONDITION_LENGTH = 200;

  private ScanNotices() {}

  static List<String> of(List<ScanFeed> feeds, Lookback lookback, Syntax syntax) {
    Set<String> notices = new LinkedHashSet<>(lookback.notices());
    int conditions = 0;
    for (ScanFeed feed : feeds) {
      Set<String> datasets = new LinkedHashSet<>();
      for (UnionScan.Part part : feed.parts()) {
        Scan scan = part.scan();
        datasets.add(scan.dataset().id());
        if (isUnbounded(scan) && !lookback.hasNarrowed(scan.dataset())) {
          notices.add(
              "No bound on %s narrows the read, so it covers all of %s"
                  .formatted(scan.dataset().batchField().name(), scan.dataset().id()));
        }
      }
      for (Remainder part : feed.remainder()) {
        if (part instanceof Remainder.Condition && ++conditions <= MAX_CONDITIONS) {
          notices.add(
              "Not pushed down, so applied after reading %s: %s"
                  .formatted(String.join(" and ", datasets), shortened(part.text(syntax))));
        }
      }
    }
    if (conditions > MAX_CONDITIONS) {
      notices.add("More conditions were not pushed down. EXPLAIN lists them");
    }
    return List.copyOf(notices);
  }

  /** A scan for the first few rows, of any kind and in any order, ends when it has them. */
  private static boolean isUnbounded(Scan scan) {
    boolean endsEarly =
        scan.limit() != Scan.NO_LIMIT
            && scan.order().isEmpty()
            && scan.output() instanceof Scan.Projection;
    return !endsEarly
        && !scan.dataset().isLookup()
        && Batches.window(scan.dataset(), scan.filter()).equals(ValueSet.ALL);
  }

  private static String shortened(String text) {
    return text.length() <= MAX_CONDITION_LENGTH
        ? text
        : text.substring(0, MAX_CONDITION_LENGTH) + "…";
  }
}
