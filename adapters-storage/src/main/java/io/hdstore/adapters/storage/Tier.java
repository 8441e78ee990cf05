package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.bucket.Bucket;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.adapters.storage.bucket.Heartbeat;
import io.hdstore.adapters.storage.bucket.NotOwner;
import io.hdstore.adapters.storage.bucket.Requests;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.segment.ColdStore;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A store's object store: whether the folder still owns it, and the threads that work on it. */
final class Tier implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Tier.class.getName());
  private static final int POLLS_PER_EVICTION = 5;

  private final Path folder;
  private final FolderLock ownership;
  private final BucketOptions options;
  private final InstantSource clock;
  private final Bucket bucket;
  private final Heartbeat heartbeat;
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(
          3, Thread.ofPlatform().daemon().name("hdstore-bucket-", 1).factory());
  private @Nullable Uploader uploader;
  private @Nullable Evictor evictor;
  private volatile @Nullable NotOwner lost;
  private volatile boolean failing;

  /** A folder that has owned the prefix so far opens even while the bucket is out of reach. */
  Tier(Path folder, FolderLock ownership, BucketOptions options, InstantSource clock) {
    this.folder = folder;
    this.ownership = ownership;
    this.options = options;
    this.clock = clock;
    bucket = Bucket.of(folder, options);
    heartbeat = new Heartbeat(bucket.requests());
    bucket.requests().setHurried(bucket.owner().isAtHome());
    try {
      bucket.owner().establish(clock.millis());
      showLife();
    } catch (NotOwner e) {
      if (!options.rescues() || bucket.owner().state().number() == 0) {
        throw e;
      }
      LOG.log(System.Logger.Level.WARNING, e.getMessage() + ". This one can only be read");
      lose(e);
    } catch (HdException e) {
      if (e.code() != ErrorCode.UPSTREAM_UNAVAILABLE || !bucket.owner().isAtHome()) {
        throw e;
      }
      fail(e);
    }
    bucket.requests().setHurried(false);
    bucket.reader().learn(bucket.owner().state());
  }

  ColdStore coldStore() {
    return bucket.reader();
  }

  void start(Versions versions, SegmentFolder segments, Room room, Duration poll) {
    long limit =
        options.cacheBytes() > 0 ? options.cacheBytes() : folder.toFile().getTotalSpace() / 2;
    uploader = new Uploader(folder, versions, segments, bucket, clock);
    evictor = new Evictor(versions, segments, bucket, room, limit);
    evict();
    long millis = POLLS_PER_EVICTION * poll.toMillis();
    long interval = options.interval().toMillis();
    var _ = threads.scheduleWithFixedDelay(this::evict, millis, millis, TimeUnit.MILLISECONDS);
    var _ =
        threads.scheduleWithFixedDelay(
            () -> upload(true), Math.min(millis, interval), interval, TimeUnit.MILLISECONDS);
    long pause = options.heartbeat().toMillis();
    if (pause > 0) {
      var _ = threads.scheduleWithFixedDelay(this::showLife, pause, pause, TimeUnit.MILLISECONDS);
    }
  }

  boolean isLost() {
    return lost != null;
  }

  /** The new owner may have records that this folder lacks, so its answers could be short. */
  void checkReadable() {
    NotOwner reason = lost;
    if (reason != null && !options.rescues()) {
      throw new HdException(reason.code(), reason.getMessage());
    }
  }

  Set<StoreStatus.Problem> problems() {
    if (isLost()) {
      return Set.of(StoreStatus.Problem.BUCKET_LOST);
    }
    return failing ? Set.of(StoreStatus.Problem.UPLOAD_FAILED) : Set.of();
  }

  StoreStatus.Upload status() {
    Uploader up = Objects.requireNonNull(uploader);
    Requests requests = bucket.requests();
    return new StoreStatus.Upload(
        up.lag(),
        up.pendingBytes(),
        Objects.requireNonNull(evictor).cachedBytes(),
        requests.count(),
        requests.fetchedBytes(),
        requests.uploadedBytes());
  }

  /** A failure loses nothing: the records stay on the disk until an upload succeeds. */
  void upload(boolean watchful) {
    try {
      if (!isLost()) {
        Objects.requireNonNull(uploader).run(watchful);
        failing = false;
      }
    } catch (NotOwner e) {
      LOG.log(System.Logger.Level.ERROR, e.getMessage());
      lose(e);
    } catch (RuntimeException | OutOfMemoryError e) {
      fail(e);
    }
    evict();
  }

  /** From now on a bucket that does not answer is soon given up. */
  void hurry() {
    threads.shutdown();
    bucket.requests().setHurried(true);
  }

  /** Uploads what is left. */
  @Override
  public void close() {
    threads.close();
    upload(false);
    if (!failing) {
      quietly(heartbeat::stop);
    }
    bucket.requests().close();
  }

  private void showLife() {
    if (isLost()) {
      quietly(heartbeat::stop);
    } else if (options.heartbeat().isPositive()) {
      quietly(() -> heartbeat.beat(options.heartbeat()));
    }
  }

  /** The uploads report a bucket that fails. */
  private static void quietly(Runnable step) {
    try {
      step.run();
    } catch (HdException e) {
      LOG.log(System.Logger.Level.DEBUG, "Could not show the bucket whether this runs", e);
    }
  }

  private void evict() {
    try {
      if (!isLost()) {
        Objects.requireNonNull(evictor).run();
      }
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.WARNING, "Could not shrink the cache", e);
    }
  }

  private void lose(NotOwner reason) {
    ownership.refuse(reason);
    lost = reason;
  }

  private void fail(Throwable failure) {
    failing = true;
    String advice = "Could not upload. New records are only in " + folder + " until that succeeds";
    if (failure instanceof HdException) {
      LOG.log(System.Logger.Level.WARNING, advice + ". " + failure.getMessage());
    } else {
      LOG.log(System.Logger.Level.ERROR, advice, failure);
    }
  }
}
