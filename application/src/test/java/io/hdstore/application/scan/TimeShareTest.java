package io.hdstore.application.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeShareTest {
  private static final long TURN = TimeShare.TURN_NANOS;

  private final TimeShare share = new TimeShare(2);
  private final Deque<Worker> running = new ArrayDeque<>();

  @Test
  void busyScansGetTimeInProportionToTheirWeights() {
    List<Worker> light = start(1);
    List<Worker> middle = start(3);
    List<Worker> heavy = start(12);
    run(16_000);
    assertThat(turns(light)).isBetween(990L, 1010L);
    assertThat(turns(middle)).isBetween(2990L, 3010L);
    assertThat(turns(heavy)).isBetween(11_980L, 12_020L);
    assertThat(running).hasSize(2);
  }

  @Test
  void aLateScanStartsAtOnceAndThenGetsOnlyItsShare() {
    List<Worker> early = start(1);
    run(1000);
    List<Worker> late = start(1);
    assertThat(running).containsAll(late);
    run(100);
    assertThat(turns(late)).isBetween(46L, 54L);
    assertThat(turns(early)).isBetween(1046L, 1054L);
  }

  @Test
  void aWorkerThatLeavesHandsItsCoreOn() {
    start(1);
    start(1);
    run(100);
    for (int left = 0; left < 4; left++) {
      share.leave(running.removeFirst().account, TURN);
    }
    assertThat(running).isEmpty();
  }

  private List<Worker> start(int weight) {
    var account = new TimeShare.Account(weight);
    List<Worker> workers = List.of(new Worker(account), new Worker(account));
    workers.stream().filter(worker -> share.enter(account, worker)).forEach(Worker::run);
    return workers;
  }

  private void run(int turns) {
    for (int turn = 0; turn < turns; turn++) {
      Worker worker = running.removeFirst();
      worker.turns++;
      if (share.carryOn(worker.account, TURN, worker)) {
        worker.run();
      }
    }
  }

  private static long turns(List<Worker> workers) {
    return workers.stream().mapToLong(worker -> worker.turns).sum();
  }

  private final class Worker implements Runnable {
    final TimeShare.Account account;
    long turns;

    Worker(TimeShare.Account account) {
      this.account = account;
    }

    @Override
    public void run() {
      running.addLast(this);
    }
  }
}
