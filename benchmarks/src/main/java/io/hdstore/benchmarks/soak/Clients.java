package io.hdstore.benchmarks.soak;

import io.hdstore.benchmarks.engine.OpenServer;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Fifty query clients, dealt out to the doors in turn, of which twenty-one misbehave. */
record Clients(OpenServer server, Crowd crowd, Lulls lulls) {
  private static final Duration PAUSE = Duration.ofSeconds(8);
  private static final Duration LONG_PAUSE = Duration.ofSeconds(20);

  /** A server may end a statement that is older than this, which is just under its time-out. */
  private static final Duration TIME_OUT = Duration.ofSeconds(290);

  private enum Door {
    POSTGRES,
    HTTP,
    FLIGHT
  }

  private interface Habit {
    void follow(Door door, Random random) throws Exception;
  }

  void start() {
    start("asking", 29, PAUSE, this::ask);
    start("stalling", 6, LONG_PAUSE, this::pause);
    start("sleeping", 3, PAUSE, this::sleep);
    start("vanishing", 6, LONG_PAUSE, this::vanish);
    start("cancelling", 6, LONG_PAUSE, this::cancel);
  }

  private void start(String name, int count, Duration pause, Habit habit) {
    for (int client = 0; client < count; client++) {
      Door door = Door.values()[client % Door.values().length];
      crowd.repeat(name + " by " + door, pause, random -> habit.follow(door, random));
    }
  }

  /** Some sessions are short, and some last for most of the run. */
  private void ask(Door door, Random random) throws Exception {
    try (Session session = open(door, address(door), random)) {
      for (int left = random.nextInt(20) == 0 ? 200 : 5;
          left > 0 && crowd.rest(PAUSE.multipliedBy(random.nextInt(200)).dividedBy(100));
          left--) {
        int kind = random.nextInt(20);
        if (kind == 0) {
          fail(session, random);
        } else if (kind < 6) {
          String check = Statements.check(random);
          expect(0, session.ask(check), check);
        } else {
          session.ask(Statements.question(random));
        }
        crowd.count("queries");
      }
    }
  }

  private void fail(Session session, Random random) throws Exception {
    try {
      crowd.fault("A statement that must fail gave " + session.ask(Statements.failing(random)));
    } catch (Exception e) {
      if (!e.toString().contains("on purpose")) {
        throw e;
      }
    }
  }

  private void pause(Door door, Random random) throws Exception {
    stall(
        door,
        random,
        Statements.longResult(random),
        lulls.length().dividedBy(random.nextInt(30, 200)));
  }

  /** At full length this outlasts the query time-out. */
  private void sleep(Door door, Random random) throws Exception {
    int kind =
        switch (door) {
          case POSTGRES -> 1;
          case HTTP -> 2;
          case FLIGHT -> 3;
        };
    stall(
        door,
        random,
        Statements.longResult(kind, random),
        lulls.length().multipliedBy(26).dividedBy(100));
  }

  /** The rest of the result must come, although retention has deleted its records meanwhile. */
  private void stall(Door door, Random random, String sql, Duration span) throws Exception {
    if (lulls.untilNext(Instant.now()).isZero()) {
      return;
    }
    try (Session session = open(door, address(door), random)) {
      Instant began = Instant.now();
      Session.Result result = session.begin(sql);
      int first = result.read();
      crowd.count("stalls");
      crowd.rest(Collections.min(List.of(span, lulls.untilNext(Instant.now()))));
      try {
        expect(Statements.LONG_RESULT, first + readAll(result), sql);
      } catch (Exception e) {
        if (Instant.now().isBefore(began.plus(TIME_OUT)) && !e.toString().contains("left unread")) {
          throw e;
        }
        crowd.count("stalls that the server ended");
      }
    }
  }

  /** The cut comes at any point from the login to the middle of the result. */
  private void vanish(Door door, Random random) throws Exception {
    Duration life = Duration.ofMillis(1L << random.nextInt(3, 13));
    try (Relay relay = new Relay(address(door), random.nextBoolean())) {
      Thread cutter =
          Thread.startVirtualThread(
              () -> {
                crowd.rest(life);
                relay.close();
              });
      try (Session session = open(door, relay.address(), random)) {
        session.begin(Statements.export(random)).read();
        cutter.join();
      } catch (Exception e) {
        if (!cutter.join(Duration.ofSeconds(1))) {
          throw e;
        }
      }
      crowd.count("vanishings");
    }
  }

  /** A cancel may come too late, but it must not leave a short result that looks whole. */
  private void cancel(Door door, Random random) throws Exception {
    try (Session session = open(door, address(door), random)) {
      String sql = Statements.longResult(random);
      Session.Result result = session.begin(sql);
      int first = result.read();
      crowd.count("cancels");
      try {
        result.cancel();
        expect(Statements.LONG_RESULT, first + readAll(result), sql);
      } catch (Exception _) {
        crowd.count("cancels that broke off a result");
      }
    }
  }

  private static long readAll(Session.Result result) throws Exception {
    long rows = 0;
    for (int more; (more = result.read()) >= 0; ) {
      rows += more;
    }
    return rows;
  }

  private void expect(long expected, long actual, String sql) {
    if (actual != expected) {
      crowd.fault("Expected %d and got %d from %s".formatted(expected, actual, sql));
    }
  }

  private String address(Door door) {
    return switch (door) {
      case POSTGRES -> server.postgres();
      case HTTP -> server.http();
      case FLIGHT -> server.flight();
    };
  }

  private static Session open(Door door, String address, Random random) throws SQLException {
    return switch (door) {
      case POSTGRES -> PostgresSession.open(address, random.nextBoolean());
      case HTTP -> new HttpSession(address);
      case FLIGHT -> new FlightSession(address);
    };
  }
}
