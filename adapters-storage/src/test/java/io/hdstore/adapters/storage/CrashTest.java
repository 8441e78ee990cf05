package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A seeded sample of the failures and crashes, or with {@code -Dfaults=1} all of them. */
class CrashTest {
  static final double SHARE = Double.parseDouble(System.getProperty("faults", "0.02"));
  static final long SEED = Long.getLong("seed", 1);

  @RegisterExtension static final QuietLog QUIET = new QuietLog();

  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource
  void everyAcknowledgedChangeIsThereOnceAndAnyOtherWholeOrAbsent(Scenario scenario) {
    assumeTrue(scenario.name().matches(System.getProperty("scenario", ".*")));
    Simulation simulation =
        new Simulation(scratch, scenario, SEED + scenario.name().hashCode(), SHARE);
    simulation.run(".*");

    System.out.printf(
        "%s: %d steps, %d failures, %d crashes, %d more in or after recovery, %d findings%n",
        scenario,
        simulation.steps.size(),
        simulation.failures,
        simulation.crashes,
        simulation.crashesInRecovery,
        simulation.findings.size());
    simulation.findings.forEach(System.out::println);
    assertThat(simulation.steps).hasSizeGreaterThan(20);
    assertThat(simulation.findings.size()).as("findings").isZero();
  }

  /** The sample could miss these, at which a careless step loses or blocks everything. */
  @ParameterizedTest
  @CsvSource({
    "FIRST_START, sync |sync data/ledger",
    "FIRST_START, rename data/hdstore.catalog",
    "BROADCASTS, rename data/hdstore.catalog",
    "RESTORE, rename restored/hdstore.restoring"
  })
  void soItIsAtTheMostDelicateSteps(Scenario scenario, String steps) {
    Simulation simulation = new Simulation(scratch, scenario, SEED, 1);
    simulation.run(steps);

    assertThat(simulation.failures).isPositive();
    assertThat(simulation.findings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "FIRST_START, sync data/log/.*log",
    "FIRST_START, sync data/log",
    "FIRST_START, sync data/segments/.*seg",
    "FIRST_START, sync data/segments",
    "FIRST_START, sync data/ledger/.*",
    "FIRST_START, sync data/ledger",
    "FIRST_START, sync data/hdstore.catalog.tmp",
    "FIRST_START, sync data",
    "RESTORE, sync restored/segments"
  })
  void aMissingSyncIsCaught(Scenario scenario, String syncs) {
    Simulation simulation = new Simulation(scratch, scenario, SEED, 1);
    simulation.crashWithout(syncs);

    assertThat(simulation.steps).anyMatch(step -> step.matches(syncs));
    assertThat(simulation.findings).isNotEmpty();
  }
}
