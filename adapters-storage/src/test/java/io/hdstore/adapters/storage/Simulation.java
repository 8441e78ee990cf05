package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Fails and crashes the steps of one scenario, and holds what is left against the model. */
final class Simulation {
  private static final List<SimulatedDisk.Fate> FAILURES =
      List.of(
          SimulatedDisk.Fate.IO_ERROR,
          SimulatedDisk.Fate.DISK_FULL,
          SimulatedDisk.Fate.DONE_WITH_ERROR);

  private static final String END = "the end";

  final List<String> findings = new ArrayList<>();
  final List<String> steps = new ArrayList<>();
  int failures;
  int crashes;
  int crashesInRecovery;

  private final Path scratch;
  private final Random random;
  private final double share;
  private final List<Act> acts = new ArrayList<>();
  private final Machine.Remains scene;
  private final Set<List<Object>> tried = new HashSet<>();

  /** The facts before each act, and after the last. */
  private final List<Map<String, Object>> model = new ArrayList<>();

  /**
   * A point at which the machine may crash.
   *
   * @param act the one that is under way, or has just ended
   * @param allowed the facts that may be found afterwards
   */
  private record Moment(
      String name, Machine.Remains remains, int act, List<Map<String, Object>> allowed) {}

  /**
   * @param share how many of the failures and crashes to try, up to 1 for all
   */
  Simulation(Path scratch, Scenario scenario, long seed, double share) {
    this.scratch = scratch;
    this.random = new Random(seed);
    this.share = share;
    Map<String, Object> facts = new TreeMap<>();
    try (Machine machine =
        new Machine(scratch, Machine.Remains.none(scenario == Scenario.BUCKET))) {
      for (Act act : scenario.scene()) {
        act.action().accept(machine);
        act.model().accept(facts);
      }
      machine.stop();
      scene = machine.remains();
    }
    acts.add(Act.START);
    acts.addAll(scenario.acts());
    acts.add(Act.STOP);
    model.add(new TreeMap<>(facts));
    for (Act act : acts) {
      act.model().accept(facts);
      model.add(new TreeMap<>(facts));
    }
  }

  /** Crashes before each of the chosen steps, and then fails each in every way that it can fail. */
  void run(String chosenSteps) {
    for (Moment moment : moments(_ -> false)) {
      if (moment.name().matches("(step \\d+ \\()?(" + chosenSteps + ")\\)? of .*")) {
        crash(moment, Crash.values());
      }
    }
    failAt(chosenSteps);
  }

  /** Cuts the power after each act, in a program that lacks some of its syncs. */
  void crashWithout(String syncs) {
    moments(step -> step.matches(syncs)).stream()
        .filter(moment -> moment.allowed().size() == 1)
        .forEach(moment -> crash(moment, Crash.DROPPED));
  }

  private void failAt(String chosenSteps) {
    for (int number = 0; number < steps.size(); number++) {
      for (SimulatedDisk.Fate fate : FAILURES) {
        int step = number;
        boolean possible =
            fate != SimulatedDisk.Fate.DONE_WITH_ERROR
                || steps.get(step).matches("(create|rename|delete) .*");
        if (possible && steps.get(step).matches(chosenSteps) && random.nextDouble() < share) {
          String name = "%s at step %d (%s)".formatted(fate, step, steps.get(step));
          failures++;
          attempt(name, () -> fail(name, step, fate));
        }
      }
    }
  }

  private List<Moment> moments(Predicate<String> skipped) {
    List<Moment> moments = new ArrayList<>();
    try (Machine machine = new Machine(scratch, scene)) {
      for (int number = 0; number < acts.size(); number++) {
        int act = number;
        machine.disk.fates =
            step -> {
              moments.add(during(act, "step %d (%s)".formatted(steps.size(), step), machine));
              steps.add(step);
              return skipped.test(step) ? SimulatedDisk.Fate.SKIPPED : SimulatedDisk.Fate.DONE;
            };
        acts.get(act).action().accept(machine);
        moments.add(after(act, END, machine));
      }
    }
    return moments;
  }

  /** The user goes on: restarts if the store asks for it, and repeats the act that failed. */
  private void fail(String name, int step, SimulatedDisk.Fate fate) {
    List<Moment> moments = new ArrayList<>();
    try (Machine machine = new Machine(scratch, scene)) {
      AtomicInteger count = new AtomicInteger();
      machine.disk.fates = _ -> count.getAndIncrement() == step ? fate : SimulatedDisk.Fate.DONE;
      for (int act = 0; act < acts.size(); act++) {
        boolean isAhead = count.get() <= step;
        try {
          acts.get(act).action().accept(machine);
        } catch (HdException e) {
          boolean isRefused =
              machine.isRunning()
                  && machine
                      .store()
                      .status()
                      .problems()
                      .contains(StoreStatus.Problem.WRITES_REFUSED);
          assertThat((isAhead || isRefused) && count.get() > step)
              .as("%s is due to the failure", e)
              .isTrue();
          moments.add(during(act, name, machine));
          if (machine.isRunning()) {
            expect(Facts.of(machine), moments.getLast().allowed());
            if (isRefused) {
              machine.stop();
              moments.add(during(act, name + " and a stop", machine));
            }
          }
          acts.get(act).action().accept(machine);
        }
        if ((isAhead && count.get() > step) || act == acts.size() - 1) {
          moments.add(after(act, name + " and " + END, machine));
        }
      }
      expect(Facts.of(machine), List.of(model.getLast()));
      checkFiles(machine);
    }
    for (Moment moment : moments) {
      for (Crash crash :
          moment.allowed().size() == 1
              ? List.of(Crash.DROPPED)
              : List.of(Crash.KILLED, Crash.TORN)) {
        crashes++;
        recoverQuietly(
            crash + " after " + moment.name(), moment.remains().after(crash, random), moment);
      }
    }
  }

  private void crash(Moment moment, Crash... kinds) {
    for (Crash crash : kinds) {
      Machine.Remains remains = moment.remains().after(crash, random);
      if (isDue(remains, moment, true)) {
        crashes++;
        String name = crash + " at " + moment.name();
        attempt(name, () -> recover(name, remains, moment));
      }
    }
  }

  /** Recovers and repeats the act. The power also fails in the recovery, and after the repeat. */
  private void recover(String name, Machine.Remains remains, Moment moment) {
    List<Moment> again = new ArrayList<>();
    try (Machine machine = new Machine(scratch, remains)) {
      machine.disk.fates =
          step -> {
            again.add(new Moment(step, machine.remains(), moment.act(), moment.allowed()));
            return SimulatedDisk.Fate.DONE;
          };
      machine.store();
      machine.disk.fates = _ -> SimulatedDisk.Fate.DONE;
      Map<String, Object> seen = check(machine, moment);
      Act act = acts.get(moment.act());
      if (!act.equals(Act.BACK_UP) && !act.equals(Act.RESTORE)) {
        again.add(new Moment("the first query", machine.remains(), moment.act(), List.of(seen)));
      }
      if (moment.allowed().size() > 1) {
        act.action().accept(machine);
        again.add(after(moment.act(), "the repeat", machine));
        expect(Facts.of(machine), again.getLast().allowed());
      }
    }
    for (Moment next : again) {
      for (Crash crash : List.of(Crash.DROPPED, Crash.TORN)) {
        Machine.Remains left = next.remains().after(crash, random);
        if (isDue(left, next, false)) {
          crashesInRecovery++;
          recoverQuietly("%s, then %s at %s".formatted(name, crash, next.name()), left, next);
        }
      }
    }
  }

  private void recoverQuietly(String name, Machine.Remains remains, Moment moment) {
    attempt(
        name,
        () -> {
          try (Machine machine = new Machine(scratch, remains)) {
            check(machine, moment);
          }
        });
  }

  private Map<String, Object> check(Machine machine, Moment moment) {
    if (machine.bucket != null) {
      int ended = moment.name().contains(END) ? moment.act() + 1 : moment.act();
      int uploaded = acts.subList(0, ended).lastIndexOf(Act.UPLOAD) + 1;
      expect(Facts.ofBucket(machine), model.subList(uploaded, moment.act() + 2));
    }
    machine.store();
    checkFiles(machine);
    Map<String, Object> facts = Facts.of(machine);
    expect(facts, moment.allowed());
    return facts;
  }

  /** Every file is sound, and there is none that the catalog does not account for. */
  private static void checkFiles(Machine machine) {
    assertThat(machine.backups.verify(machine.data).damage())
        .filteredOn(damage -> !damage.contains("no finished upload"))
        .isEmpty();
    Catalog catalog = Catalog.read(machine.data);
    for (Path file : Folders.files(WrappingProvider.real(machine.data), "")) {
      String name = file.getFileName().toString();
      assertThat(
              name.matches("hdstore\\.(catalog|lock|reserve|bucket)")
                  || catalog.segmentFiles().contains(name.replace(".stub", ".seg"))
                  || WriteLog.numberOf(file) >= catalog.firstLog()
                  || (catalog.ledger().length() > 0
                      && catalog.ledger().in(machine.data).endsWith(name)))
          .as("%s is in use", name)
          .isTrue();
    }
  }

  static void expect(Map<String, Object> found, List<Map<String, Object>> allowed) {
    if (!allowed.contains(found)) {
      throw new AssertionError(
          "These differ from each allowed state: "
              + allowed.stream().map(facts -> differences(found, facts)).toList());
    }
  }

  private static List<String> differences(Map<String, Object> one, Map<String, Object> other) {
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(one.get(name), other.get(name)))
        .toList();
  }

  /** Crashes that leave the same files, with the same facts allowed, are tried once. */
  private boolean isDue(Machine.Remains remains, Moment moment, boolean isFirst) {
    return tried.add(List.of(remains.digest(), moment.act(), moment.allowed(), isFirst))
        && random.nextDouble() < (isFirst ? share : Math.sqrt(share));
  }

  private Moment during(int act, String name, Machine machine) {
    return new Moment(
        name + " of " + acts.get(act).name(), machine.remains(), act, model.subList(act, act + 2));
  }

  private Moment after(int act, String name, Machine machine) {
    return new Moment(
        name + " of " + acts.get(act).name(), machine.remains(), act, List.of(model.get(act + 1)));
  }

  private void attempt(String name, Runnable check) {
    try {
      check.run();
    } catch (AssertionError | RuntimeException e) {
      findings.add(name + ": " + e.toString().replace('\n', ' '));
    }
  }
}
