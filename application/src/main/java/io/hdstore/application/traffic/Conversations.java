package io.hdstore.application.traffic;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.traffic.TrafficSession.Conversation;
import io.hdstore.application.traffic.TrafficSession.Group;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sums the traffic between two addresses, whichever of them sent it. Scans rank one-way pairs fast,
 * so those name the hosts that can matter, and only their pairs are put together.
 */
record Conversations(TrafficSession session, Runner runner, Selection selection, Measure measure) {
  private static final int LEADERS_FOR_EACH = 20;
  private static final int MAX_LEADERS = 2000;

  List<Conversation> top(int limit) {
    if (!selection.dataset().hasFlows()) {
      throw HdException.invalid(
          "Conversations need the address fields ip_src and ip_dst, which "
              + selection.dataset().schema().id()
              + " lacks");
    }
    int wanted = LEADERS_FOR_EACH * limit;
    if (wanted > MAX_LEADERS || hasNegativeValues()) {
      return among(List.of(), limit);
    }
    List<Group> leaders = session.top(selection, ends(), List.of(measure), wanted);
    if (leaders.size() < wanted) {
      return among(List.of(), limit);
    }
    List<Conversation> found = among(leaders, limit);
    // Any other conversation is of two pairs, neither of them greater than the last leader.
    BigDecimal bound = leaders.getLast().sums().getFirst().multiply(BigDecimal.TWO);
    return found.size() == limit && found.getLast().total().compareTo(bound) > 0
        ? found
        : among(List.of(), limit);
  }

  /** The top conversations between the hosts of these pairs, or with no pairs, between any. */
  private List<Conversation> among(List<Group> pairs, int limit) {
    Statement statement = new Statement(selection);
    StringBuilder source = new StringBuilder(statement.source());
    List<@Nullable String> hosts = new ArrayList<>();
    pairs.forEach(pair -> hosts.addAll(pair.key()));
    for (Dimension end : hosts.isEmpty() ? List.<Dimension>of() : ends()) {
      source.append(" AND ").append(statement.among(end.field(), hosts));
    }
    return runner.run(
        """
        SELECT CASE WHEN s <= d THEN s ELSE d END, CASE WHEN s <= d THEN d ELSE s END, sum(v),
          sum(v) FILTER (WHERE s <= d), sum(v) FILTER (WHERE s > d)
        FROM (SELECT ip_src, ip_dst, %s %s GROUP BY 1, 2) AS pairs(s, d, v)
        WHERE s IS NOT NULL AND d IS NOT NULL
        GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT %s\
        """
            .formatted(measure.sql(), source, limit),
        statement.parameters(),
        row ->
            new Conversation(
                Objects.requireNonNull(row.text(0)),
                Objects.requireNonNull(row.text(1)),
                row.sum(3, measure),
                row.sum(4, measure)));
  }

  private boolean hasNegativeValues() {
    Field field = measure.field();
    if (field == null || !measure.canBeNegative()) {
      return false;
    }
    Statement statement = new Statement(selection);
    String text = "SELECT min(%s) < 0 %s".formatted(Quote.name(field), statement.source());
    return runner.run(text, statement.parameters(), row -> row.number(0).signum() != 0).getFirst();
  }

  private List<Dimension> ends() {
    return selection.dataset().dimensions(List.of("ip_src", "ip_dst"));
  }
}
