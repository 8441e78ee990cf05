package io.hdstore.adapters.storage.bucket;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Shows in the bucket that its owner is running. An owner acknowledges writes before it uploads
 * them, so replacing one that runs would strand those. Each beat is a new object, whose key says
 * when the next is due: no clocks are compared.
 */
public final class Heartbeat {
  private static final String FOLDER = "alive/";
  private static final Pattern KEY = Pattern.compile(FOLDER + "(\\d{1,5})-[0-9a-f-]+");
  private static final Duration GRACE = Duration.ofSeconds(1);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  private final Requests requests;

  /** The beats that may be in the bucket. */
  private final Set<String> left = new HashSet<>();

  private boolean listed;

  public Heartbeat(Requests requests) {
    this.requests = requests;
  }

  /**
   * @param pause the time until the next
   */
  public synchronized void beat(Duration pause) {
    if (!listed) {
      left.addAll(requests.list(FOLDER).keySet());
      listed = true;
    }
    Set<String> earlier = Set.copyOf(left);
    String key = FOLDER + pause.toMillis() + "-" + UUID.randomUUID();
    left.add(key);
    var _ = requests.create(key, MemorySegment.ofArray(new byte[1]));
    earlier.forEach(this::remove);
  }

  /** Spares the next owner its wait. */
  public synchronized void stop() {
    Set.copyOf(left).forEach(this::remove);
  }

  /**
   * Waits until the owner has missed two beats, unless it has stopped cleanly.
   *
   * @param checkpoint throws to give up
   * @throws NotOwner if it beats meanwhile
   */
  public void awaitSilence(Runnable checkpoint, Consumer<String> notices) {
    Set<String> first = requests.list(FOLDER).keySet();
    long pause = first.stream().mapToLong(Heartbeat::pauseOf).max().orElse(0);
    if (pause == 0) {
      return;
    }
    Duration wait = Duration.ofMillis(2 * pause).plus(GRACE);
    notices.accept(
        "The owner of %s is running, or has not stopped cleanly. Waiting %d s to see which"
            .formatted(requests.url(), wait.toSeconds()));
    long start = System.nanoTime();
    for (boolean last = false; !last; ) {
      checkpoint.run();
      Requests.sleep(BETWEEN_LOOKS.toMillis(), NotOwner.running(requests.url()));
      last = System.nanoTime() - start >= wait.toNanos();
      if (!first.containsAll(requests.list(FOLDER).keySet())) {
        throw NotOwner.running(requests.url());
      }
    }
    first.forEach(requests::delete);
  }

  private void remove(String key) {
    requests.delete(key);
    left.remove(key);
  }

  private static long pauseOf(String key) {
    Matcher parts = KEY.matcher(key);
    return parts.matches() ? Long.parseLong(parts.group(1)) : 0;
  }
}
