package io.hdstore.application.gather;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.merging.Division;
import io.hdstore.domain.merging.Leaders;
import io.hdstore.domain.merging.MergedGroups;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.scan.TopRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers a scan from several nodes, by asking them for what can be put together exactly. */
public final class Merger {
  private final Function<Scan, List<PreparedScan>> nodes;
  private final long memoryBudget;
  private final boolean areRemote;

  /**
   * @param areRemote whether the nodes work while another is read, which pays for mixing their rows
   */
  public Merger(Function<Scan, List<PreparedScan>> nodes, long memoryBudget, boolean areRemote) {
    this.areRemote = areRemote;
    this.nodes = nodes;
    this.memoryBudget = memoryBudget;
  }

  public PreparedScan prepare(Scan scan) {
    if (scan.output() instanceof Scan.Aggregation aggregation) {
      return grouped(new Division(scan, aggregation));
    }
    Shares shares = shares(scan);
    return scan.order().isEmpty()
        ? shares
        : new MergedScan(shares, shares.rowBound(), () -> sorted(scan, shares));
  }

  /** Every node's rows or groups as they are, for a caller that merges them itself. */
  public PreparedScan unmerged(Scan scan) {
    return shares(scan);
  }

  private Shares shares(Scan scan) {
    // Under a limit, every reading must give the same rows.
    boolean interleaves = areRemote && scan.limit() == Scan.NO_LIMIT;
    return new Shares(nodes.apply(scan), scan.limit(), interleaves);
  }

  private Rows sorted(Scan scan, Shares shares) {
    TopRows top = new TopRows(scan.output().kinds(), scan.order(), scan.limit(), memoryBudget);
    shares.read((rows, _) -> top.add(rows));
    return top.result();
  }

  private PreparedScan grouped(Division division) {
    Leaders leaders = Leaders.of(division);
    long limit = division.scan().limit();
    if (leaders != null && isEmpty(leaders.negativeInputs())) {
      Shares lists = ask(leaders.list());
      return new MergedScan(lists, limit, () -> leading(division, leaders, lists));
    }
    List<Shares> parts = ask(division);
    long bound = Math.min(limit, Math.max(1, parts.getFirst().rowBound()));
    return new MergedScan(parts.getFirst(), bound, () -> merged(division, parts));
  }

  private Rows leading(Division division, Leaders leaders, Shares shares) {
    List<List<Rows>> lists =
        shares.parts().stream().<List<Rows>>map(_ -> new ArrayList<>()).toList();
    shares.read((rows, share) -> lists.get(share).add(rows));
    return switch (leaders.judge(lists)) {
      case Leaders.Complete() -> {
        MergedGroups groups = new MergedGroups(division, memoryBudget);
        lists.forEach(list -> list.forEach(rows -> groups.add(0, rows)));
        yield groups.result();
      }
      case Leaders.Open(Division contenders) -> merged(contenders, askOr(contenders, division));
    };
  }

  private Rows merged(Division division, List<Shares> parts) {
    MergedGroups groups = new MergedGroups(division, memoryBudget);
    for (int i = 0; i < parts.size(); i++) {
      int part = i;
      parts.get(part).read((rows, _) -> groups.add(part, rows));
    }
    return groups.result();
  }

  /** A node may group by a key that it cannot filter on. */
  private List<Shares> askOr(Division narrow, Division whole) {
    try {
      return ask(narrow);
    } catch (ScanDeclined declined) {
      return ask(whole);
    }
  }

  private boolean isEmpty(@Nullable Scan scan) {
    return scan == null || ask(scan).rowBound() == 0;
  }

  private List<Shares> ask(Division division) {
    return division.parts().stream().map(this::ask).toList();
  }

  private Shares ask(Scan scan) {
    return new Shares(nodes.apply(scan));
  }
}
