package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.FlowCollector;
import io.hdstore.benchmarks.engine.FlowSender;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.Nfcapd;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Datagrams;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;

/** The highest rate of NetFlow v9 at which a collector stores every flow. */
final class CollectorRate {
  private static final double FIRST_RATE = 1_000_000;
  private static final double LEAST_RATE = 10_000;
  private static final int BISECTIONS = 3;
  private static final long DISTINCT_FLOWS = 2_000_000;

  /** How long after the last datagram hdstore may take to show every flow. */
  private static final Duration VISIBLE = Duration.ofSeconds(2);

  private static final Duration GLANCE = Duration.ofMillis(100);

  private final Datagrams datagrams;
  private final Duration span;

  /**
   * @param rate the flows a second that were really sent
   * @param cpuNanos the collector's processor time for each flow
   */
  private record Trial(double rate, boolean lossFree, double cpuNanos) {}

  private interface Contender {
    /**
     * @param again whether the first attempt at this rate has failed
     */
    Trial attempt(double rate, boolean again) throws Exception;
  }

  private CollectorRate(Datagrams datagrams, Duration span) {
    this.datagrams = datagrams;
    this.span = span;
  }

  static void run(Setup setup) throws Exception {
    long rows = setup.flows().dataset().rows();
    var part =
        new CollectorRate(
            new Datagrams(setup.flows(), Math.min(rows, DISTINCT_FLOWS)),
            Duration.ofSeconds(Math.clamp(rows / 1_000_000, 1, 4)));
    Path folder = setup.work().resolve("collected");
    Table table =
        new Table("Collector", "Loss-free flows a second", "Against nfcapd", "Processor ns a flow");
    Trial peer =
        highest(
            (rate, again) -> {
              try (Nfcapd nfcapd = again ? new Nfcapd(folder, "-y") : new Nfcapd(folder)) {
                return part.trial(nfcapd, rate, false);
              }
            });
    table.add("nfcapd", Table.number(peer.rate()), "", Table.number(peer.cpuNanos()));
    for (Hdstore hdstore : setup.hdstore()) {
      FileUtils.deleteDirectory(folder.toFile());
      try (FlowCollector collector = hdstore.collect(setup.flows(), folder)) {
        part.trial(collector, FIRST_RATE, true);
        Trial own = highest((rate, _) -> part.trial(collector, rate, true));
        table.add(
            hdstore.name(),
            Table.number(own.rate()),
            Table.ratio(own.rate() / peer.rate()),
            Table.number(own.cpuNanos()));
      }
    }
    FileUtils.deleteDirectory(folder.toFile());
    setup
        .report()
        .section(
            "Collecting NetFlow v9",
            "Each rate is held for %d s, and the sender shares the machine."
                .formatted(part.span.toSeconds()),
            table);
  }

  /** Doubles or halves the rate until it has a rate that passes and one that fails, and bisects. */
  private static Trial highest(Contender contender) throws Exception {
    Trial best = new Trial(Double.NaN, false, Double.NaN);
    double passed = 0;
    double failed = 0;
    int bisections = 0;
    for (double rate = FIRST_RATE; rate >= LEAST_RATE && bisections <= BISECTIONS; ) {
      Trial trial = contender.attempt(rate, false);
      trial = trial.lossFree() ? trial : contender.attempt(rate, true);
      best = trial.lossFree() && (!best.lossFree() || trial.rate() > best.rate()) ? trial : best;
      if (trial.lossFree() && trial.rate() > 0.9 * rate) {
        passed = rate;
      } else {
        failed = rate;
      }
      bisections += passed > 0 && failed > 0 ? 1 : 0;
      rate = failed == 0 ? 2 * passed : (passed + failed) / 2;
    }
    return best;
  }

  /**
   * @param isLive whether the collector can count its flows while it runs
   */
  private Trial trial(FlowCollector collector, double rate, boolean isLive) throws Exception {
    long count = (long) (rate * span.toSeconds() / Datagrams.FLOWS_IN_ONE);
    long flows = count * Datagrams.FLOWS_IN_ONE;
    long before = isLive ? collector.storedFlows() : 0;
    Duration cpuBefore = collector.cpu();
    double millis;
    try (FlowSender sender = new FlowSender(collector)) {
      millis = Samples.millisOf(() -> sender.sendEvenly(datagrams, count, span));
    }
    Instant deadline = Instant.now().plus(VISIBLE);
    boolean inTime = !isLive;
    while (!inTime && Instant.now().isBefore(deadline)) {
      Thread.sleep(GLANCE);
      inTime = collector.storedFlows() - before == flows && Instant.now().isBefore(deadline);
    }
    double cpuNanos = (double) cpuOnceIdle(collector::cpu).minus(cpuBefore).toNanos() / flows;
    long stored = collector.storedFlows() - before;
    Trial trial = new Trial(1000 * flows / millis, inTime && stored == flows, cpuNanos);
    System.err.printf(
        "  %,.0f a second: %,d of %,d flows%s, %.0f ns each%n",
        trial.rate(), stored, flows, inTime ? "" : ", or late", cpuNanos);
    return trial;
  }

  /** Work in the background, such as merging, counts too, and must not reach the next trial. */
  static Duration cpuOnceIdle(Supplier<Duration> spent) throws InterruptedException {
    Duration earlier;
    Duration cpu = spent.get();
    do {
      earlier = cpu;
      Thread.sleep(GLANCE.multipliedBy(3));
      cpu = spent.get();
    } while (cpu.minus(earlier).compareTo(GLANCE.dividedBy(3)) > 0);
    return cpu;
  }
}
