package io.hdstore.application.scan;

import io.hdstore.domain.aggregation.AggregationPlan;
import io.hdstore.domain.aggregation.Distinct;
import io.hdstore.domain.aggregation.Feeder;
import io.hdstore.domain.aggregation.Grouping;
import io.hdstore.domain.aggregation.Groups;
import io.hdstore.domain.aggregation.Quantiles;
import io.hdstore.domain.aggregation.Sieve;
import io.hdstore.domain.aggregation.SketchFeeder;
import io.hdstore.domain.aggregation.Stage;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.scan.ScanCounters;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.scan.TopRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reading of a scan that aggregates. */
final class GroupScan implements ScanStream.Source {
  private final AggregationPlan aggregation;
  private final ScanPlan plan;
  private final QueryContext context;
  private final Crew crew;
  private final ScanCounters counters;
  private final Symbols symbols;
  private final long stageBudget;
  private @Nullable Grouping pass;
  private int parts = -1;
  private int nextPart;
  private long withheld;
  private boolean counted;
  private @Nullable Sieve sieve;

  GroupScan(AggregationPlan aggregation, QueryContext context, Crew crew, ScanCounters counters) {
    this.aggregation = aggregation;
    this.plan = aggregation.scanPlan();
    this.context = context;
    this.crew = crew;
    this.counters = counters;
    this.symbols = plan.newSymbols(context.memoryBudget() / 2);
    this.stageBudget = context.memoryBudget() / (aggregation.hasOtherStages() ? 2 : 1);
    this.pass = firstPass(aggregation.main());
  }

  /** Some more groups, or null after the last. */
  @Override
  public @Nullable List<Rows> next() {
    if (pass == null) {
      return null;
    }
    boolean isFirstCall = !counted;
    if (isFirstCall) {
      sift(Sieve.forFloor(aggregation, crew.size()));
    }
    return plan.scan().order().isEmpty() ? nextParts(pass) : List.of(allSorted());
  }

  @Override
  public long withheld() {
    return withheld;
  }

  private List<Rows> nextParts(Grouping grouping) {
    if (parts < 0) {
      parts = fill(grouping);
    }
    Queue<Rows> rows = new ConcurrentLinkedQueue<>();
    int firstPart = nextPart;
    nextPart =
        crew.run(
            nextPart,
            Math.min(parts, nextPart + 4 * crew.size()),
            () -> true,
            (worker, part) -> rows.add(aggregation.rows(kept(grouping, worker, part), symbols)));
    // Groups are spread evenly over the parts.
    withheld =
        rows.stream().mapToLong(Rows::bytes).sum()
            * (parts - nextPart)
            / Math.max(1, nextPart - firstPart);
    if (nextPart == parts) {
      pass = grouping.nextPass();
      parts = -1;
      nextPart = 0;
    }
    return List.copyOf(rows);
  }

  private Rows allSorted() {
    if (sieve == null) {
      sift(Sieve.forLimit(aggregation, crew.size()));
      if (sieve != null) {
        Rows first = sorted();
        if (sieve.confirms(first)) {
          return first;
        }
        sieve = null;
        pass = firstPass(aggregation.main());
      }
    }
    return sorted();
  }

  /** From now on rows go through this sieve, if it is of use. */
  private void sift(@Nullable Sieve empty) {
    sieve = empty;
    if (empty != null && !fillSieve(empty)) {
      sieve = null;
    }
  }

  /** Whether the sieve has been filled and is of use. One block tells whether that is likely. */
  private boolean fillSieve(Sieve empty) {
    Stage stage = aggregation.main();
    List<ScanPlan.Candidate> others = new ArrayList<>(plan.candidates());
    ScanPlan.Candidate sample = others.remove(others.size() / 2);
    Arrivals.Reader add = reader(stage, Objects.requireNonNull(pass), new ScanCounters(plan));
    arrivals(stage, List.of(sample)).readAll(add);
    if (!empty.suits(sample.block())) {
      return false;
    }
    arrivals(stage, others).readAll(add);
    return empty.findHeavyBuckets();
  }

  private Rows sorted() {
    TopRows top =
        new TopRows(
            plan.scan().output().kinds(),
            plan.scan().order(),
            plan.scan().limit(),
            context.memoryBudget());
    for (; pass != null; pass = pass.nextPass()) {
      Grouping grouping = pass;
      crew.run(
          0,
          fill(grouping),
          (worker, part) -> aggregation.offer(kept(grouping, worker, part), symbols, top));
    }
    return top.result();
  }

  private Groups kept(Grouping grouping, int worker, int part) {
    return aggregation.having(grouping.part(worker, part), symbols);
  }

  /** Gives a pass of the main stage all its input, and returns how many parts its result has. */
  private int fill(Grouping groups) {
    aggregation.addStandingGroup(groups);
    for (AggregationPlan.Sketched sketched : aggregation.sketches()) {
      sketch(sketched, groups);
    }
    for (Quantiles quantiles : aggregation.quantiles()) {
      rank(quantiles, groups);
    }
    if (aggregation.mainReadsData()) {
      read(aggregation.main(), groups);
    }
    for (Distinct distinct : aggregation.distincts()) {
      for (Grouping next = firstPass(distinct.stage()); next != null; next = next.nextPass()) {
        Grouping values = next;
        read(distinct.stage(), values);
        crew.run(
            0,
            values.seal(),
            (worker, part) -> distinct.count(values.part(worker, part), groups, worker));
      }
    }
    return groups.seal();
  }

  private void sketch(AggregationPlan.Sketched sketched, Grouping groups) {
    long budget = stageBudget / crew.size();
    gather(() -> new SketchFeeder(sketched, symbols, context, budget))
        .ifPresent(found -> aggregation.keep(sketched, found, symbols, groups));
  }

  private void rank(Quantiles quantiles, Grouping groups) {
    long budget = stageBudget / crew.size();
    gather(() -> quantiles.firstReading(symbols, context, budget))
        .ifPresent(
            first -> {
              SketchFeeder second =
                  quantiles.needSecondReading(first)
                      ? gather(quantiles.secondReadings(first, symbols, context, budget))
                          .orElseThrow()
                      : first;
              aggregation.keep(quantiles, first, second, groups);
            });
  }

  /** Reads the blocks into sketches, unless there is no block. */
  private Optional<SketchFeeder> gather(Supplier<SketchFeeder> newFeeder) {
    crew.needRoom();
    ScanCounters tally = tally();
    @Nullable SketchFeeder[] feeders = new SketchFeeder[crew.size()];
    new Arrivals(plan.candidates(), () -> newFeeder.get()::need, crew, context)
        .readAll(
            (worker, _, candidate) -> {
              SketchFeeder feeder = feeders[worker];
              if (feeder == null) {
                feeder = newFeeder.get();
                feeders[worker] = feeder;
              }
              feeder.feed(candidate, tally);
            });
    List<SketchFeeder> used = Arrays.stream(feeders).filter(Objects::nonNull).toList();
    used.stream().skip(1).forEach(other -> used.getFirst().merge(other));
    return used.stream().findFirst();
  }

  /** The figures describe the blocks, so only the first reading of them counts. */
  private ScanCounters tally() {
    ScanCounters tally = counted ? new ScanCounters(plan) : counters;
    counted = true;
    return tally;
  }

  private void read(Stage stage, Grouping grouping) {
    Arrivals.Reader feed = reader(stage, grouping, tally());
    arrivals(stage, plan.candidates())
        .readAll(
            (worker, place, candidate) -> {
              grouping.advanceTo((place + 1.0) / plan.candidates().size());
              feed.read(worker, place, candidate);
              if (grouping.hasSpilled(worker)) {
                crew.needRoom();
              }
            });
  }

  private Arrivals arrivals(Stage stage, List<ScanPlan.Candidate> candidates) {
    return new Arrivals(
        candidates, () -> new Feeder(stage, symbols, context, null)::need, crew, context);
  }

  private Arrivals.Reader reader(Stage stage, Grouping grouping, ScanCounters tally) {
    @Nullable Feeder[] feeders = new Feeder[crew.size()];
    return (worker, _, candidate) -> {
      Feeder feeder = feeders[worker];
      if (feeder == null) {
        feeder = new Feeder(stage, symbols, context, sieve);
        feeders[worker] = feeder;
      }
      feeder.feed(candidate, tally, grouping, worker);
    };
  }

  private Grouping firstPass(Stage stage) {
    return stage.firstPass(crew.size(), stageBudget, context.useSummaries());
  }
}
