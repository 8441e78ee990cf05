package io.hdstore.bootstrap.settings;

import io.hdstore.adapters.s3.S3ObjectStore;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings of the object store. The AWS SDK reads its own. */
public record BucketSettings(Variables variables) {
  private static final String URL = "HD_S3_URL";
  private static final Pattern SHAPE =
      Pattern.compile("s3://([a-zA-Z0-9][\\w.-]{1,253}\\w)((?:/(?!\\.\\.?(?:/|$))[\\w.=-]+)*)/?");
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long FASTEST_BEAT_MILLIS = 250;
  private static final long SLOWEST_BEAT_MILLIS = 10_000;
  private static final int TIMEOUTS_OF_PATIENCE = 3;

  /**
   * Null if no bucket is set. The caller closes its store.
   *
   * @param rescues whether a folder that has lost its prefix may still be read
   */
  public @Nullable BucketOptions open(boolean rescues) {
    Optional<String> url = variables.text(URL);
    if (url.isEmpty()) {
      return null;
    }
    Matcher parts = SHAPE.matcher(url.get());
    if (url.get().length() > 512 || !parts.matches()) {
      throw variables.bad(URL, "s3://BUCKET/PREFIX, in letters, digits and / _ . = -");
    }
    String prefix = (parts.group(2) + "/").substring(1);
    long cache = variables.number("HD_S3_CACHE_MB", 0, 1, 1L << 30) << 20;
    Duration interval = millis("HD_S3_UPLOAD_INTERVAL_MS");
    Duration timeout = millis("HD_S3_TIMEOUT_MS");
    return new BucketOptions(
        S3ObjectStore.open(parts.group(1), prefix, timeout),
        cache,
        interval,
        Duration.ofMillis(
            Math.clamp(interval.toMillis(), FASTEST_BEAT_MILLIS, SLOWEST_BEAT_MILLIS)),
        timeout.multipliedBy(TIMEOUTS_OF_PATIENCE),
        rescues);
  }

  public BucketOptions require() {
    BucketOptions options = open(false);
    if (options == null) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "Name the bucket: set " + URL);
    }
    return options;
  }

  /** The same settings without the bucket, for a store that is thrown away. */
  public Settings without() {
    Map<String, String> others = new HashMap<>(variables.values());
    others.remove(URL);
    return Settings.of(others);
  }

  private Duration millis(String name) {
    return Duration.ofMillis(variables.number(name, 10_000, 10, DAY_MILLIS));
  }
}
