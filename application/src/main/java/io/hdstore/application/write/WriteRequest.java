package io.hdstore.application.write;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The start of a write. If the dataset does not exist, the commit creates it with this schema, so a
 * discarded first write leaves nothing behind.
 *
 * @param id a write whose ID is in the dataset's ledger adds nothing; null for a write that will
 *     never be retried
 * @param broadcast whether every cluster stores it, and not just one
 * @param clusters those that the sender knows, all of which get a broadcast; the proxy fills it in
 * @param verifyHash whether each network hop checks the records against a hash before it commits
 * @param fresh whether the sender knows that no write under this ID has come to its commit
 */
public record WriteRequest(
    Schema dataset,
    @Nullable String id,
    boolean broadcast,
    Set<String> clusters,
    boolean verifyHash,
    boolean fresh) {
  public WriteRequest {
    if (id != null
        && (id.isEmpty()
            || id.length() > Write.MAX_ID_LENGTH
            || !StandardCharsets.UTF_8.newEncoder().canEncode(id))) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A write's ID must be 1 to " + Write.MAX_ID_LENGTH + " characters");
    }
    clusters = Set.copyOf(clusters);
  }

  public static WriteRequest of(Schema dataset, @Nullable String id) {
    return new WriteRequest(dataset, id, false, Set.of(), false, false);
  }

  public static WriteRequest broadcast(Schema dataset, @Nullable String id) {
    return new WriteRequest(dataset, id, true, Set.of(), false, false);
  }

  public WriteRequest among(Set<String> everyCluster) {
    return new WriteRequest(dataset, id, broadcast, everyCluster, verifyHash, fresh);
  }

  public WriteRequest verifyingHash() {
    return new WriteRequest(dataset, id, broadcast, clusters, true, fresh);
  }

  public WriteRequest asFresh() {
    return new WriteRequest(dataset, id, broadcast, clusters, verifyHash, true);
  }
}
