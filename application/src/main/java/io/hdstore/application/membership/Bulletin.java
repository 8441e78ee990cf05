package io.hdstore.application.membership;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Holds the latest state, and knows which members have heard which. */
final class Bulletin {
  /** A follower that takes longer is taken to be down, until it asks again. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final InstantSource clock;
  private final Map<String, Long> heard = new HashMap<>();

  /** When each member that is up must have asked again. */
  private final Map<String, Instant> followers = new HashMap<>();

  private volatile Deployment latest;

  Bulletin(Deployment first, InstantSource clock) {
    this.latest = first;
    this.clock = clock;
  }

  Deployment latest() {
    return latest;
  }

  synchronized void post(Deployment next) {
    latest = next;
    followers.keySet().removeAll(next.revoked());
    notifyAll();
  }

  /** The state once it differs from the one that the member has, or when the time is up. */
  synchronized Deployment watch(Peer member, long version, Duration wait) {
    followers.merge(
        member.id(),
        clock.instant().plus(wait).plus(PATIENCE),
        BinaryOperator.maxBy(Instant::compareTo));
    heard.merge(member.id(), version, Math::max);
    notifyAll();
    await(() -> latest.version() != version, wait);
    return latest;
  }

  synchronized void leave(Peer member) {
    followers.remove(member.id());
    notifyAll();
  }

  synchronized boolean isFollowedBy(Peer member) {
    return clock.instant().isBefore(followers.getOrDefault(member.id(), Instant.MIN));
  }

  /** Returns once every member that is up has the latest state. */
  synchronized void awaitFollowers() {
    followers.values().removeIf(clock.instant()::isAfter);
    awaitHeard(Set.copyOf(followers.keySet()), latest.version(), PATIENCE)
        .forEach(followers::remove);
  }

  /** Of the members with these IDs, those that have not heard the version when the time is up. */
  synchronized List<String> awaitHeard(Collection<String> ids, long version, Duration wait) {
    Predicate<String> behind = id -> heard.getOrDefault(id, 0L) < version;
    await(() -> ids.stream().noneMatch(behind), wait);
    return ids.stream().filter(behind).toList();
  }

  private synchronized void await(BooleanSupplier condition, Duration wait) {
    long end = clock.millis() + wait.toMillis();
    try {
      for (long left = wait.toMillis();
          left > 0 && !condition.getAsBoolean();
          left = end - clock.millis()) {
        wait(left);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "The DMS is stopping");
    }
  }
}
