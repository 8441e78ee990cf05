package io.hdstore.domain.merging;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.scan.ColumnTest;
import io.hdstore.domain.scan.RowOrder;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes the rows of a division's parts from every node, and gives the scan's own rows. */
public final class MergedGroups {
  /** Keys are encoded a slice at a time, so that they stay in the cache. */
  private static final int SLICE_ROWS = 4096;

  private final Division division;
  private final long memoryBudget;
  private final GroupNumbers groups;
  private final List<MergedPartials> partials;
  private final List<Distinct> distincts;

  /** The pairs of a group and a value that have been seen, and how many each group has. */
  private record Distinct(GroupNumbers pairs, MergedMeasure counts) {}

  public MergedGroups(Division division, long memoryBudget) {
    this.division = division;
    this.memoryBudget = memoryBudget;
    groups = new GroupNumbers(division.keys().stream().map(Expression::kind).toList());
    partials = division.partials().stream().map(MergedPartials::of).toList();
    distincts =
        division.distincts().stream()
            .map(
                counted ->
                    new Distinct(
                        new GroupNumbers(List.of(Kind.WHOLE, counted.kind())),
                        new MergedMeasure(Measure.COUNT_ROWS)))
            .toList();
    if (division.keys().isEmpty()) {
      groups.numbersOf(new Rows(1, List.of()));
    }
  }

  /**
   * @param part the position of the rows' scan among the division's parts
   * @throws ScanDeclined if the groups outgrow the memory budget
   */
  public void add(int part, Rows rows) {
    for (int from = 0; from < rows.size(); from += SLICE_ROWS) {
      addSlice(part, rows.slice(from, Math.min(rows.size(), from + SLICE_ROWS)));
      if (bytes() > Math.min(memoryBudget, Integer.MAX_VALUE)) {
        throw new ScanDeclined("the nodes' groups outgrow the memory budget");
      }
    }
  }

  public Rows result() {
    List<Column> columns = new ArrayList<>(groups.keys());
    division.measures().forEach(measure -> columns.add(finish(measure)));
    Rows rows = new Rows(groups.size(), columns);
    Scan scan = division.scan();
    for (Scan.GroupTest test : division.having()) {
      Kind kind = scan.output().kinds().get(test.column());
      int[] kept = new ColumnTest(test.values(), false).find(rows.column(test.column()), kind);
      rows = rows.take(kept, kept.length);
    }
    return division.finalOrder().isEmpty()
        ? rows.slice(0, (int) Math.min(rows.size(), scan.limit()))
        : RowOrder.first(rows, scan.output().kinds(), division.finalOrder(), scan.limit());
  }

  private void addSlice(int part, Rows rows) {
    int[] numbers = groups.numbersOf(rows);
    int column = division.keys().size();
    if (!distincts.isEmpty()) {
      count(distincts.get(part), rows.column(column++), numbers);
    }
    for (int partial = 0; part == 0 && partial < partials.size(); partial++) {
      partials.get(partial).add(rows.column(column++), numbers, groups.size());
    }
  }

  private void count(Distinct distinct, Column values, int[] numbers) {
    int nextNew = distinct.pairs.size();
    Column group = Column.Longs.of(Arrays.stream(numbers).asLongStream().toArray());
    int[] pairs = distinct.pairs.numbersOf(Rows.of(group, values));
    long[] added = new long[numbers.length];
    for (int row = 0; row < added.length; row++) {
      if (pairs[row] == nextNew) {
        nextNew++;
        added[row] = values.isNull(row) ? 0 : 1;
      }
    }
    distinct.counts.add(Column.Longs.of(added), numbers, groups.size());
  }

  private Column finish(Measure measure) {
    List<MergedPartials> own =
        Division.partialsOf(measure).stream()
            .map(partial -> partials.get(division.partials().indexOf(partial)))
            .toList();
    return switch (measure.aggregate()) {
      case COUNT, SUM, MIN, MAX, DISTRIBUTION, TIMELINE -> own.getFirst().finish(groups.size());
      case QUANTILE_DISC, QUANTILE_CONT -> throw new IllegalStateException("It was declined");
      case AVG ->
          ((MergedMeasure) own.getFirst()).means((MergedMeasure) own.getLast(), groups.size());
      case COUNT_DISTINCT ->
          distincts.get(division.distincts().indexOf(measure.input())).counts.finish(groups.size());
    };
  }

  private long bytes() {
    return groups.bytes()
        + partials.stream().mapToLong(MergedPartials::bytes).sum()
        + distincts.stream().mapToLong(each -> each.pairs.bytes() + each.counts.bytes()).sum();
  }
}
