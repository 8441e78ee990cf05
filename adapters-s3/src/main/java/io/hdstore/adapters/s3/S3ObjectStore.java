package io.hdstore.adapters.s3;

import io.hdstore.application.store.ObjectStore;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.DataInputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.S3Object;

/** One prefix of a bucket. The SDK finds the credentials, the region and the endpoint. */
public final class S3ObjectStore implements ObjectStore {
  private static final int MAX_CONNECTIONS = 128;
  private static final int PRECONDITION_FAILED = 412;

  /** A transfer that moves, but more slowly than this, counts as stuck. */
  private static final long LEAST_BYTES_A_SECOND = 50_000;

  private final String bucket;
  private final String prefix;
  private final Duration timeout;
  private final S3Client client;

  /**
   * @param prefix empty, or with a slash at its end
   * @param timeout how long the server may be silent
   */
  public static ObjectStore open(String bucket, String prefix, Duration timeout) {
    return new S3ObjectStore(bucket, prefix, timeout);
  }

  private S3ObjectStore(String bucket, String prefix, Duration timeout) {
    this.bucket = bucket;
    this.prefix = prefix;
    this.timeout = timeout;
    client = attempt("open", "", this::connect);
  }

  @Override
  public String url() {
    return "s3://" + bucket + "/" + prefix;
  }

  @Override
  public boolean create(String key, MemorySegment content) {
    return attempt(
        "write",
        key,
        () -> {
          try {
            client.putObject(
                put ->
                    put.bucket(bucket)
                        .key(prefix + key)
                        .ifNoneMatch("*")
                        .overrideConfiguration(
                            call -> call.apiCallAttemptTimeout(timeFor(content.byteSize()))),
                RequestBody.fromContentProvider(
                    () -> new SegmentStream(content),
                    content.byteSize(),
                    "application/octet-stream"));
            return true;
          } catch (AwsServiceException e) {
            if (e.statusCode() != PRECONDITION_FAILED) {
              throw Failures.refused("Cannot write " + url() + key, e, /* hadBody= */ true);
            }
            return false;
          }
        });
  }

  @Override
  public byte[] read(String key, long offset, int length) {
    return attempt(
        "read",
        key,
        () ->
            client.getObject(
                get ->
                    get.bucket(bucket)
                        .key(prefix + key)
                        .range("bytes=" + offset + "-" + (offset + length - 1))
                        .overrideConfiguration(call -> call.apiCallAttemptTimeout(timeFor(length))),
                (response, body) -> {
                  Long sent = response.contentLength();
                  if (sent != null && sent != length) {
                    body.abort();
                    throw new HdException(
                        ErrorCode.DAMAGED_FILE,
                        "Cannot read %s%s: it has %d bytes from byte %d on, and should have %d"
                            .formatted(url(), key, sent, offset, length));
                  }
                  byte[] bytes = new byte[length];
                  new DataInputStream(body).readFully(bytes);
                  return bytes;
                }));
  }

  @Override
  public Map<String, Long> list(String start) {
    return attempt(
        "list",
        start,
        () ->
            client
                .listObjectsV2Paginator(list -> list.bucket(bucket).prefix(prefix + start))
                .contents()
                .stream()
                .collect(
                    Collectors.toMap(
                        object -> object.key().substring(prefix.length()), S3Object::size)));
  }

  @Override
  public void delete(String key) {
    var _ =
        attempt(
            "delete", key, () -> client.deleteObject(it -> it.bucket(bucket).key(prefix + key)));
  }

  @Override
  public void close() {
    client.close();
  }

  /** The caller retries, because it also knows the checksums and whether anyone still waits. */
  private S3Client connect() {
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(
                Apache5HttpClient.builder()
                    .maxConnections(MAX_CONNECTIONS)
                    .connectionTimeout(timeout)
                    .socketTimeout(timeout))
            .overrideConfiguration(
                all ->
                    all.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .apiCallAttemptTimeout(timeFor(1 << 20)));
    S3Client usual = builder.build();
    if (usual.serviceClientConfiguration().endpointOverride().isEmpty()) {
      return usual;
    }
    // Few servers but Amazon's have a host name for each bucket.
    usual.close();
    return builder.forcePathStyle(true).build();
  }

  private Duration timeFor(long bytes) {
    return timeout.multipliedBy(2).plusSeconds(bytes / LEAST_BYTES_A_SECOND);
  }

  private <T> T attempt(String action, String key, Supplier<T> call) {
    try {
      return call.get();
    } catch (SdkException | UncheckedIOException e) {
      throw Failures.explain("Cannot " + action + " " + url() + key, e);
    }
  }
}
